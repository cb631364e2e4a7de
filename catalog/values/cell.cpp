#include "catalog/values/cell.h"

#include <cmath>
#include "catalog/values/parse.h"

namespace dovetail::catalog {

Kind CellFormat::kind() const {
  switch (spelling.type) {
    case ColumnType::boolean:
      return Kind::boolean;
    case ColumnType::integer:
      return Kind::integer;
    case ColumnType::date:
      return Kind::date;
    case ColumnType::time:
      return Kind::time;
    case ColumnType::timestamp:
      return spelling.zoned ? Kind::zoned_timestamp : Kind::timestamp;
    default:
      return Kind::decimal;
  }
}

Scalar CellFormat::meaning(const Cell& cell, const char* buffer) const {
  switch (layout) {
    case Layout::untyped:
      return parse_value(cell.text(buffer));
    case Layout::bytes: {
      const bool blank = cell.size() <= max_typed_bytes && trimmed(cell.text(buffer)).empty();
      return {.kind = blank ? Kind::blank : Kind::text};
    }
    case Layout::digits:
      return {.kind = kind(), .scale = scale, .digits = cell.number() * factor};
    case Layout::real:
      break;
  }
  const auto real = std::bit_cast<double>(cell.low);
  return {.kind = std::isfinite(real) ? Kind::real : Kind::non_finite, .real = real};
}

Value CellFormat::spelled(const Cell& cell, const char* buffer) const {
  if (is_text()) return spell(cell.text(buffer), spelling.type);
  const Scalar value = meaning(cell, nullptr);
  if (value.kind != Kind::non_finite) return spell(value, spelling);
  if (std::isnan(value.real)) return "NaN";
  return value.real < 0 ? "-Infinity" : "Infinity";
}

}  // namespace dovetail::catalog
