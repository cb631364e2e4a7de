#pragma once

#include <span>
#include <string>
#include <vector>
#include "catalog/sources/csv/blocks.h"

namespace dovetail::catalog::csv {

// A row near the top or the end of a table that is not empty.
struct Row {
  Place start;
  Place end;
  std::vector<std::string> cells;  // Trimmed.
  std::size_t filled_size = 0;     // Up to the last cell that is not empty.

  static Row of(const Record& record);

  // How many cells are not empty.
  [[nodiscard]] std::size_t filled() const;
};

enum class Family : std::uint8_t { nothing, text, number, instant };

Family family_of(std::string_view cell);

// For each of `width` columns, what most of its filled cells are.
std::vector<Family> families_of(std::span<const Row> rows, std::size_t width);

// In how many columns of numbers or instants the row has text.
std::size_t names_above_values(const Row& row, std::span<const Family> families);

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
