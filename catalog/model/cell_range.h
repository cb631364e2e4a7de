#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dovetail::catalog {

// The cells of a sheet from one corner to the other, counted from 1.
struct CellRange {
  std::uint64_t first_row = 1;
  std::uint64_t last_row = UINT64_MAX;
  std::size_t first_column = 1;
  std::size_t last_column = SIZE_MAX;

  // From `B3:F20`, or `B3:F` for all further rows. Throws Invalid.
  static CellRange of(const std::string& text);
};

// 28 for `AB` or `AB7`, and 0 for no letters.
std::size_t column_number(std::string_view cell);

}  // namespace dovetail::catalog
