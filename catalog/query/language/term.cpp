#include "catalog/query/language/term.h"

#include <algorithm>
#include <format>
#include "catalog/model/failure.h"
#include "catalog/values/scalar.h"

namespace dovetail::catalog {
namespace {

using enum ColumnType;

constexpr std::size_t most_parts = 50'000;  // A function that repeats its argument doubles them.

std::optional<ColumnType> wider(ColumnType a, ColumnType b) {
  if (a == b) return a;
  if (is_numeric(a) && is_numeric(b)) return a == float_ || b == float_ ? float_ : decimal;
  if (std::minmax(a, b) == std::minmax(date, timestamp)) return timestamp;
  return std::nullopt;
}

}  // namespace

Term Term::of(const std::string& alias, const ColumnProfile& column) {
  Term term{Expression::column(alias, column.name), SqlType::of(column)};
  const ColumnType type = term.type.type;
  const auto through = [&](const char* function) {
    term.value = Expression::call(function, {term.value});
  };
  if (type == text || type == json) {
    through("exact_text");
    term.type.type = text;
  } else if (type == date) {
    through("exact_date");
  } else if (type != integer && type != float_) {
    through(term.type.zoned ? "in_utc" : "exact_value");
  }
  term.name = column.name;
  return term;
}

Term Term::call(std::string function, SqlType type, std::span<const Term> arguments) {
  Term term{Expression::call(std::move(function)), type};
  for (const Term& argument : arguments) {
    term.size += argument.size;
    if (term.size > most_parts) throw Invalid("an expression is too large");
    term.value.arguments.push_back(argument.value);
    term.origins.insert(argument.origins.begin(), argument.origins.end());
    term.is_repeated |= argument.is_repeated;
  }
  return term;
}

Term Term::as(SqlType other) const {
  Term term = call(std::format("as_{}", name_of(other.type)), other, {*this});
  if (other.type == text) term.value.name = "exact_text";
  if (other.type == binary) term.value = value;
  if (other.type == decimal) {
    term.value.arguments.push_back(Expression::of(max_decimal_digits));
    term.value.arguments.push_back(Expression::of(other.scale));
  }
  term.name = name;
  return term;
}

Term Term::seen_as(std::string alias, std::string field) const {
  Term term = *this;
  term.value = Expression::column(std::move(alias), std::move(field));
  term.is_null = false;
  term.size = 1;
  return term;
}

std::optional<SqlType> common_type(std::span<const Term> terms) {
  std::optional<SqlType> common;
  for (const Term& term : terms) {
    if (term.is_null) continue;
    const SqlType before = common.value_or(term.type);
    const auto type = wider(before.type, term.type.type);
    if (!type) return std::nullopt;
    common = {.type = *type,
              .scale = std::max(before.scale, term.type.scale),
              .zoned = before.zoned || term.type.zoned};
  }
  return common.value_or(SqlType{integer});
}

}  // namespace dovetail::catalog
