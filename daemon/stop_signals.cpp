#include "daemon/stop_signals.h"

#include <semaphore.h>
#include <csignal>

namespace dovetail::daemon {
namespace {

// A signal handler may post a semaphore, but not run a token's callbacks.
sem_t signalled;

void handle_with(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

}  // namespace

StopSignals::StopSignals() {
  sem_init(&signalled, 0, 0);
  waiter_ = std::jthread([this] {
    while (sem_wait(&signalled) != 0) {
    }
    source_.request_stop();
  });
  handle_with([](int) { sem_post(&signalled); });
}

StopSignals::~StopSignals() {
  handle_with(SIG_DFL);
  sem_post(&signalled);
}

}  // namespace dovetail::daemon
