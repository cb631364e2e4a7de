#pragma once

#include <chrono>
#include <semaphore>

namespace dovetail::access {

// A lock that a number of threads may hold at once.
class Seats {
 public:
  explicit Seats(int count) : free_(count) {}

  void lock() {
    // In GCC 14, `acquire` can sleep through a release.
    while (!free_.try_acquire_for(std::chrono::milliseconds(20))) {
    }
  }
  void unlock() { free_.release(); }

 private:
  std::counting_semaphore<> free_;
};

}  // namespace dovetail::access
