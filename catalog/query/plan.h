#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace dovetail::catalog {

// A value that is worked out for each row, or over a group of rows.
struct Expression {
  enum class Operation : std::uint8_t {
    column,
    number,
    text,
    call,    // Of one of the functions in functions.cpp.
    choice,  // Conditions with their values, and then the value otherwise.
             // Of one or more.
    all,

    // Of two.
    equal,
    times,
    only_if,  // The first where the second is true, and else null.
    // Of one.
    is_filled,
    as_text,
    // The steps from a value to its key. Each dialect spells them so that they mean the same.
    integer_text,
    number_text,  // A whole number has no point.
    date_text,
    as_timestamp,
    trim,
    fold_case,
    lower_if_uuid,
    without_leading_zeros,
    bytewise,  // Compares byte for byte, whatever the collation.
    // Over rows.
    row_number,
    count_rows,
    count,
    count_distinct,
    sum,
  };

  Operation operation = Operation::column;
  std::vector<Expression> arguments;
  std::string alias;  // Of a column's relation.
  std::string name;   // Of a column or a function, or else the text.
  std::int64_t number = 0;

  static Expression column(std::string alias, std::string name) {
    return {.alias = std::move(alias), .name = std::move(name)};
  }
  static Expression call(std::string function, std::vector<Expression> arguments = {}) {
    return {.operation = Operation::call,
            .arguments = std::move(arguments),
            .name = std::move(function)};
  }
  static Expression text(std::string text) {
    return {.operation = Operation::text, .name = std::move(text)};
  }
  static Expression of(std::int64_t number) {
    return {.operation = Operation::number, .number = number};
  }
};

struct Plan;

// A table by its qualified name, such as {"main", "orders"}.
using TableName = std::vector<std::string>;

struct Relation {
  std::variant<TableName, std::shared_ptr<const Plan>> source;
  std::string alias;
};

// A query, apart from any dialect: scan, join, filter, aggregate, choose fields, append, sort and
// limit. It holds names and numbers, and no text of anyone's is ever part of its SQL unquoted.
struct Plan {
  enum class Keep : std::uint8_t { matches, left, both };

  struct Join {
    Keep keep = Keep::matches;
    Relation relation;
    Expression condition;
  };

  struct Field {
    std::string name;
    Expression value;
  };

  struct Order {
    Expression value;
    bool descending = false;  // Nulls come last either way.
  };

  Relation from;
  std::vector<Join> joins;
  std::optional<Expression> filter;
  std::vector<Expression> group_by;
  std::vector<Field> fields;
  std::vector<Plan> appended;
  std::vector<Order> order_by;
  std::optional<std::uint64_t> limit;
  std::optional<std::uint64_t> sample;  // Only so many random rows; in DuckDB the same each time.

  // With the relation that `replace` gives for each table, where it gives one.
  [[nodiscard]] Plan with_tables(
      const std::function<std::optional<Relation>(const TableName&, const std::string& alias)>&
          replace) const;

  // As a part of another plan.
  Relation as(std::string alias) && {
    return {std::make_shared<const Plan>(std::move(*this)), std::move(alias)};
  }
};

}  // namespace dovetail::catalog
