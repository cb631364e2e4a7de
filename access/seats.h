#pragma once

#include <semaphore>

namespace dovetail::access {

// A lock that a number of threads may hold at once.
class Seats {
 public:
  explicit Seats(int count) : free_(count) {}

  void lock() { free_.acquire(); }
  void unlock() { free_.release(); }

 private:
  std::counting_semaphore<> free_;
};

}  // namespace dovetail::access
