#pragma once

#include <arrow/type_fwd.h>
#include "catalog/sources/nested/records.h"
#include "catalog/sources/nested/tables.h"

namespace dovetail::catalog::nested {

// A table, and the positions of those of its columns that are wanted.
struct Choice {
  int table = 0;
  std::vector<int> columns;
};

// Makes the rows of some tables from records that have the shape they were planned for. For one
// thread.
class Filler {
 public:
  // No table is chosen twice. Each key begins with `key_prefix`.
  Filler(const Tables& tables, std::span<const Choice> choices, std::string key_prefix);
  Filler(Filler&&) noexcept;
  ~Filler();

  // Changes the records' bytes. Throws Failure if they have another shape.
  void add(Records& records, std::span<const Records::Record> run);

  struct Rows {
    std::int64_t count = 0;
    arrow::ArrayDataVector columns;
  };

  // For each choice, what was added since the last call, all from these records. Valid while they
  // are, and until the next `add`.
  std::vector<Rows> take(const Records& records);

 private:
  class Walk;
  std::unique_ptr<Walk> walk_;
};

// What tells the keys of one file in a collection from those of the others.
std::string key_prefix_for(const std::string& locator, const ReadOptions& options);

}  // namespace dovetail::catalog::nested
