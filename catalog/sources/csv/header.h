#pragma once

#include <span>
#include "catalog/sources/csv/row.h"

namespace dovetail::catalog::csv {

// Where a table begins, among the first rows.
struct Top {
  std::size_t titles = 0;
  std::size_t header_rows = 0;  // The first of them has the names.
};

// The table's rows have `width` cells. The titles leave at least one row.
Top find_top(std::span<const Row> rows, std::size_t width);

// True unless the first row looks like those below it.
bool starts_with_header(std::span<const Row> table);

}  // namespace dovetail::catalog::csv
