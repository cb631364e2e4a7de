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
inline bool is_text(std::string_view cell) { return family_of(cell) == Family::text; }
inline bool is_value(std::string_view cell) { return family_of(cell) > Family::text; }

// For each of `width` columns, what most of its filled cells are.
std::vector<Family> families_of(std::span<const Row> rows, std::size_t width);

// In how many columns of numbers or instants the row has text.
std::size_t names_above_values(const Row& row, std::span<const Family> families);

}  // namespace dovetail::catalog::csv
