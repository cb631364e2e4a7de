#pragma once

#include <atomic>
#include <semaphore>
#include <stop_token>
#include "access/attempts.h"
#include "access/one_time_code.h"
#include "daemon/http/metrics.h"
#include "daemon/settings/settings.h"

namespace dovetail::daemon {

class JobQueue;
struct Workshop;

// What routes share beside the catalog. All of it outlives the server.
struct Services {
  JobQueue& queue;
  Workshop& workshop;
  std::stop_token stop;  // Triggered when the daemon stops.
  HttpSettings http;
  std::atomic<int> downloads = 0;
  std::counting_semaphore<> queries{4};  // Each holds its memory.
  access::Attempts password_attempts;
  RequestMetrics requests;
  access::OneTimeCode first_visit;  // Signs the first administrator in.
};

}  // namespace dovetail::daemon
