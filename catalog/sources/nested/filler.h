#pragma once

#include <arrow/type_fwd.h>
#include "catalog/sources/nested/records.h"
#include "catalog/sources/nested/tables.h"

namespace dovetail::catalog::nested {

// Makes the rows of one table from records that have the shape it was planned for. For one thread.
class Filler {
 public:
  // `columns` are positions among the table's. Each key begins with `key_prefix`.
  Filler(const Tables& tables, int table, const std::vector<int>& columns, std::string key_prefix);
  Filler(Filler&&) noexcept;
  ~Filler();

  // Changes the records' bytes. Throws Failure if they have another shape.
  void add(Records& records, std::span<const Records::Record> run);

  struct Rows {
    std::int64_t count = 0;
    arrow::ArrayDataVector columns;
  };

  // What was added since the last call, all from these records. Valid while they are, and until the
  // next `add`.
  Rows take(const Records& records);

 private:
  class Walk;
  std::unique_ptr<Walk> walk_;
};

// What tells the keys of one file in a collection from those of the others.
std::string key_prefix_for(const std::string& locator, const ReadOptions& options);

}  // namespace dovetail::catalog::nested
