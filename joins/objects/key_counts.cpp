#include "joins/objects/key_counts.h"

#include <algorithm>
#include "catalog/values/parse.h"

namespace dovetail::joins {
namespace {

using catalog::Count;
using catalog::Expression;
using catalog::Plan;
using Operation = Expression::Operation;

std::string key_name(std::size_t index) { return "key_" + std::to_string(index + 1); }

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
}

catalog::Share share_of(const Count& part, const Count& whole) {
  return {ratio(part.value, whole.value), ratio(part.low, whole.high), ratio(part.high, whole.low)};
}

}  // namespace

KeyedTable KeyedTable::of(const Joined& object, const std::string& alias, Expressions key) {
  return {object.table(alias),
          {catalog::Session::name_of(object.graph.member(alias).resource), alias},
          std::move(key)};
}

const catalog::ColumnProfile* KeyedTable::plain_column() const {
  if (key.size() != 1) return nullptr;
  const Expression* value = &key.front();
  while (value->operation == Operation::bytewise || value->operation == Operation::integer_text) {
    value = &value->arguments.front();
  }
  return value->operation == Operation::column ? &table.column(value->name) : nullptr;
}

Plan KeyedTable::keys() const {
  Plan plan{.from = relation, .filter = Expression{Operation::all}};
  for (const Expression& part : key) {
    plan.filter->arguments.push_back({Operation::is_filled, {part}});
    plan.fields.push_back({key_name(plan.fields.size()), part});
  }
  return plan;
}

Plan KeyedTable::counts() const {
  const catalog::ColumnProfile* column = plain_column();
  if (column == nullptr || column->uniqueness != catalog::Uniqueness::unique)
    return counted(keys());
  Plan plan = keys();
  plan.fields.push_back({"rows", Expression::of(1)});
  return plan;
}

Plan counted(Plan keys) {
  for (const Plan::Field& field : keys.fields) keys.group_by.push_back(field.value);
  keys.fields.push_back({"rows", {Operation::count_rows}});
  return keys;
}

Expressions key_fields(const std::string& alias, std::size_t size) {
  Expressions fields;
  while (fields.size() < size) fields.push_back(Expression::column(alias, key_name(fields.size())));
  return fields;
}

Expression rows_field(const std::string& alias) { return Expression::column(alias, "rows"); }

std::vector<std::vector<std::uint64_t>> run_counts(catalog::Session& session, Plan plan,
                                                   const Expressions& fields) {
  for (const Expression& field : fields) {
    plan.fields.push_back({"count_" + std::to_string(plan.fields.size()), field});
  }
  std::vector<std::vector<std::uint64_t>> counts;
  for (const auto& row : session.rows(plan)) {
    counts.emplace_back();
    for (const auto& value : row) {
      const catalog::Int128 count = catalog::parse_value(value.value_or("0")).digits;
      counts.back().push_back(
          static_cast<std::uint64_t>(std::min<catalog::Int128>(count, INT64_MAX)));
    }
  }
  return counts;
}

void set_shares(catalog::KeyMeasure& side, const Count& shared_keys) {
  const std::uint64_t filled = side.rows - side.nulls.value;
  const Count matched{filled - side.orphans.value, filled - side.orphans.high,
                      filled - side.orphans.low};
  side.selectivity = share_of(side.distinct, Count::exactly(filled));
  side.overlap = share_of(shared_keys, side.distinct);
  side.row_overlap = share_of(matched, Count::exactly(filled));
}

}  // namespace dovetail::joins
