#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <string>
#include "daemon/http/message.h"

namespace dovetail::daemon {

// Counts the requests that were answered. Safe to share between threads.
class RequestMetrics {
 public:
  void count(Status status, std::chrono::duration<double> time);

  // In Prometheus' text format.
  [[nodiscard]] std::string text() const;

 private:
  static constexpr std::array bounds{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0};  // In seconds.

  std::array<std::atomic<std::uint64_t>, 6> by_status_{};  // By its first digit.
  std::array<std::atomic<std::uint64_t>, bounds.size() + 1> by_time_{};
  std::atomic<double> seconds_ = 0;
};

struct Call;

// Those and the figures of the catalog and the process.
Response metrics(const Call& call);

}  // namespace dovetail::daemon
