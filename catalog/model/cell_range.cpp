#include "catalog/model/cell_range.h"

#include <re2/re2.h>
#include <boost/algorithm/string/case_conv.hpp>
#include "catalog/model/failure.h"

namespace dovetail::catalog {

CellRange CellRange::of(const std::string& text) {
  static const RE2 pattern(R"(([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{0,7}))");
  CellRange range;
  std::string first;
  std::string last;
  std::string last_row;
  const bool fits = RE2::FullMatch(boost::to_upper_copy(text), pattern, &first, &range.first_row,
                                   &last, &last_row);
  range.first_column = column_number(first);
  range.last_column = column_number(last);
  if (!last_row.empty()) range.last_row = std::stoull(last_row);
  if (!fits || range.first_row == 0 || range.last_row < range.first_row ||
      range.last_column < range.first_column)
    throw Invalid("range must be like B3:F20, or B3:F for all further rows");
  return range;
}

std::size_t column_number(std::string_view cell) {
  std::size_t number = 0;
  for (const char letter : cell.substr(0, 4)) {
    if (letter < 'A' || letter > 'Z') break;
    number = number * 26 + static_cast<std::size_t>(letter - 'A' + 1);
  }
  return number;
}

}  // namespace dovetail::catalog
