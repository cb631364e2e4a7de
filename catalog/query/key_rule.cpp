#include "catalog/query/key_rule.h"

namespace dovetail::catalog {
namespace {

using Operation = Expression::Operation;

bool is_day_or_instant(ColumnType type) {
  return type == ColumnType::date || type == ColumnType::timestamp;
}

bool may_hold_uuids(const ColumnProfile& column, const Matching& matching) {
  constexpr std::uint64_t uuid_length = 36;
  return column.lengths && column.lengths->max >= uuid_length &&
         (column.lengths->min <= uuid_length || matching.trim);
}

void wrap(Expression& key, Operation operation) { key = {operation, {std::move(key)}}; }

Expression as_text(Expression key, ColumnType type, const Matching& matching, bool uuids) {
  if (type == ColumnType::integer) wrap(key, Operation::integer_text);
  if (type == ColumnType::decimal || type == ColumnType::float_) wrap(key, Operation::number_text);
  if (type == ColumnType::date) wrap(key, Operation::date_text);
  if (type == ColumnType::text) {
    if (matching.trim) wrap(key, Operation::trim);
    if (matching.fold_case) wrap(key, Operation::fold_case);
    if (uuids && !matching.fold_case) wrap(key, Operation::lower_if_uuid);
    if (matching.ignore_leading_zeros) wrap(key, Operation::without_leading_zeros);
  }
  wrap(key, Operation::bytewise);
  return key;
}

}  // namespace

bool can_match(ColumnType left, ColumnType right) {
  if (left == ColumnType::json || right == ColumnType::json) return false;
  if (right == ColumnType::text) std::swap(left, right);
  if (left == ColumnType::text)
    return left == right || is_numeric(right) || right == ColumnType::date;
  return left == right || (is_numeric(left) && is_numeric(right)) ||
         (is_day_or_instant(left) && is_day_or_instant(right));
}

std::pair<Expression, Expression> comparable_keys(const std::string& left_alias,
                                                  const ColumnProfile& left,
                                                  const std::string& right_alias,
                                                  const ColumnProfile& right,
                                                  const Matching& matching) {
  std::pair keys(Expression::column(left_alias, left.name),
                 Expression::column(right_alias, right.name));
  const auto either = [&](ColumnType type) { return left.type == type || right.type == type; };
  // Engines compare an integer with a double by rounding the integer.
  if (either(ColumnType::text) || (either(ColumnType::integer) && either(ColumnType::float_))) {
    const bool uuids = may_hold_uuids(left, matching) && may_hold_uuids(right, matching);
    return {as_text(keys.first, left.type, matching, uuids),
            as_text(keys.second, right.type, matching, uuids)};
  }
  if (either(ColumnType::timestamp)) {
    wrap(keys.first, Operation::as_timestamp);
    wrap(keys.second, Operation::as_timestamp);
  }
  return keys;
}

}  // namespace dovetail::catalog
