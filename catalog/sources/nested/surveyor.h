#pragma once

#include "catalog/model/reading.h"
#include "catalog/sources/nested/node.h"
#include "catalog/sources/nested/records.h"

namespace dovetail::catalog::nested {

// Learns the shape of records, and which of them are not JSON. For one thread.
class Surveyor {
 public:
  Surveyor();
  ~Surveyor();

  // Throws Failure past a limit.
  void add(Records& records);

  Node shape;
  std::vector<std::uint64_t> bad_records;  // Their numbers.
  std::vector<Rejection> rejections;       // Of the first few.

 private:
  class Walk;
  std::unique_ptr<Walk> walk_;
};

}  // namespace dovetail::catalog::nested
