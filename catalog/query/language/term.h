#pragma once

#include <set>
#include <span>
#include "catalog/query/plan.h"
#include "catalog/query/table.h"

namespace dovetail::catalog {

// An expression with its type. With a name, it is a column.
struct Term {
  Expression value;
  SqlType type;
  bool is_null = false;  // The constant, which takes the type of what it meets.
  std::string name;
  std::set<std::pair<access::ResourceId, std::string>>
      origins;                         // The columns whose values show in it.
  bool is_repeated = false;            // A join may give one of its cells to several rows.
  std::optional<ColumnType> expected;  // By a saved definition.
  std::size_t size = 1;                // The parts of its expression.

  static Term null() { return {Expression::call("null"), {ColumnType::integer}, true}; }

  // A column of a table.
  static Term of(const std::string& alias, const ColumnProfile& column);

  // A call of one of the functions in functions.cpp.
  static Term call(std::string function, SqlType type, std::span<const Term> arguments);
  static Term call(std::string function, SqlType type, std::initializer_list<Term> arguments) {
    return call(std::move(function), type, std::span(arguments));
  }

  [[nodiscard]] Term as(SqlType other) const;

  // As a plan above the one in which it is this field sees it.
  [[nodiscard]] Term seen_as(std::string alias, std::string field) const;
};

// The type that holds them all, if there is one.
std::optional<SqlType> common_type(std::span<const Term> terms);

// Rows that a query can be asked of.
struct Dataset {
  Plan source;  // Without fields.
  std::vector<Term> columns;
};

}  // namespace dovetail::catalog
