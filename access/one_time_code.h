#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace dovetail::access {

// A secret that works once, for a quarter of an hour. Safe to share between threads.
class OneTimeCode {
 public:
  // Replaces any earlier one.
  std::string issue();

  [[nodiscard]] bool redeem(std::string_view code);

 private:
  std::mutex mutex_;
  std::string hash_;
  std::chrono::steady_clock::time_point end_;
};

}  // namespace dovetail::access
