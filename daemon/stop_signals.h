#pragma once

#include <stop_token>
#include <thread>

namespace dovetail::daemon {

// While it lives, SIGINT and SIGTERM trigger its token, and the same signal again ends the process.
// Only one may live at a time.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread waiter_;
};

}  // namespace dovetail::daemon
