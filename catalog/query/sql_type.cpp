#include "catalog/query/sql_type.h"

#include <algorithm>
#include <limits>
#include "catalog/values/parse.h"

namespace dovetail::catalog {
namespace {

int whole_digits(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  number = number.substr(0, number.find('.'));
  return number == "0" ? 0 : static_cast<int>(number.size());
}

SqlType exact_number_type(const ColumnProfile& column) {
  const std::string min = column.min.value_or("0");
  const std::string max = column.max.value_or("0");
  const int scale = column.numbers ? static_cast<int>(column.numbers->scale) : 0;
  const int precision = std::max(1, std::max(whole_digits(min), whole_digits(max)) + scale);
  if (precision > max_decimal_digits) return {ColumnType::float_};
  const bool fits = column.masked ? precision <= std::numeric_limits<std::int64_t>::digits10
                                  : fits_64_bits(parse_value(min).digits) &&
                                        fits_64_bits(parse_value(max).digits);
  const bool is_integer = column.type == ColumnType::integer && fits;
  return {is_integer ? ColumnType::integer : ColumnType::decimal, precision, scale};
}

}  // namespace

SqlType SqlType::of(const ColumnProfile& column) {
  if (column.type == ColumnType::integer || column.type == ColumnType::decimal) {
    return exact_number_type(column);
  }
  return {
      .type = column.type,
      .zoned = column.type == ColumnType::timestamp && column.min && column.min->ends_with('Z')};
}

}  // namespace dovetail::catalog
