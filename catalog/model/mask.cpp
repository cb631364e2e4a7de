#include "catalog/model/mask.h"

#include <algorithm>
#include <cctype>

namespace dovetail::catalog {
namespace {

constexpr std::size_t longest = 40;
constexpr std::size_t shown = 4;

}  // namespace

void hide(Value& value) {
  const auto is_digit = [](unsigned char c) { return std::isdigit(c) != 0; };
  const bool shows_end = value.size() <= longest && std::ranges::count_if(value, is_digit) >= 12 &&
                         std::all_of(value.end() - shown, value.end(), is_digit);
  value.resize(std::min(value.size(), longest));
  std::replace_if(
      value.begin(), value.end() - (shows_end ? shown : 0),
      [](char c) { return c != ' ' && c != '-' && c != '.'; }, '*');
}

void mask(ColumnProfile& column) {
  column.masked = true;
  if (column.min) hide(*column.min);
  if (column.max) hide(*column.max);
  for (ValueCount& top : column.top_values) hide(top.value);
  std::ranges::for_each(column.sample, hide);
  if (column.near_type) std::ranges::for_each(column.near_type->examples, hide);
  column.distribution.reset();
  if (auto& numbers = column.numbers) {
    numbers->sum.reset();
    numbers->mean = numbers->variance = numbers->stddev = std::nullopt;
  }
}

}  // namespace dovetail::catalog
