#include "catalog/query/sql.h"

#include <array>
#include <format>
#include <ranges>
#include <utility>
#include "catalog/model/failure.h"
#include "catalog/query/dialects.h"
#include "catalog/query/functions.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

using Operation = Expression::Operation;

// Puts `argument` in place of each `@`.
std::string fill(std::string_view pattern, const std::string& argument) {
  std::string sql;
  for (const char c : pattern) c == '@' ? sql += argument : sql += c;
  return sql;
}

class SqlWriter {
 public:
  SqlWriter(SqlDialect dialect, std::string indent)
      : dialect_(dialect), spelling_(SqlSpelling::of(dialect)), line_('\n' + std::move(indent)) {}

  [[nodiscard]] std::string select(const Plan& plan) const {
    std::string sql = "SELECT" + line_ + "  ";
    sql += listed(plan.fields, ',' + line_ + "  ", [this](const Plan::Field& field) {
      return value(field.value) + " AS " + quote_name(field.name, dialect_);
    });
    sql += line_ + "FROM " + relation(plan.from);
    for (const Plan::Join& join : plan.joins) {
      constexpr std::array words{"JOIN ", "LEFT JOIN ", "FULL JOIN "};
      sql += line_ + words.at(std::to_underlying(join.keep)) + relation(join.relation);
      sql += line_ + "  ON " + value(join.condition);
    }
    if (plan.filter) sql += line_ + "WHERE " + value(*plan.filter);
    if (!plan.group_by.empty()) sql += line_ + "GROUP BY " + values(plan.group_by, ", ");
    for (const Plan& more : plan.appended) sql += line_ + "UNION ALL" + line_ + select(more);
    if (!plan.order_by.empty())
      sql += line_ + "ORDER BY " + listed(plan.order_by, ", ", [this](const Plan::Order& order) {
               return value(
                   Expression::call(order.descending ? "descending" : "ascending", {order.value}));
             });
    if (plan.limit) sql += line_ + "LIMIT " + std::to_string(*plan.limit);
    if (plan.sample) {
      sql += line_ + "ORDER BY " + std::string(spelling_.random_order);
      sql += line_ + "LIMIT " + std::to_string(*plan.sample);
    }
    return sql;
  }

 private:
  [[nodiscard]] std::string relation(const Relation& relation) const {
    const std::string alias = " AS " + quote_name(relation.alias, dialect_);
    if (const auto* name = std::get_if<TableName>(&relation.source)) {
      return listed(*name, ".", [this](const auto& part) { return quote_name(part, dialect_); }) +
             alias;
    }
    const SqlWriter inner(dialect_, line_.substr(1) + "  ");
    return '(' + inner.line_ + inner.select(*std::get<1>(relation.source)) + line_ + ')' + alias;
  }

  [[nodiscard]] std::string values(const std::vector<Expression>& all,
                                   std::string_view separator) const {
    return listed(all, separator, [this](const Expression& each) { return value(each); });
  }

  [[nodiscard]] std::string value(const Expression& expression) const {
    const auto& arguments = expression.arguments;
    switch (expression.operation) {
      case Operation::column:
        return quote_name(expression.alias, dialect_) + '.' + quote_name(expression.name, dialect_);
      case Operation::number:
        return std::to_string(expression.number);
      case Operation::text:
        return quote_text(expression.name, dialect_);
      case Operation::call:
        return spell_call(expression.name,
                          std::ranges::to<std::vector>(
                              arguments | std::views::transform([this](const Expression& each) {
                                return value(each);
                              })),
                          dialect_);
      case Operation::choice:
        return choice(arguments);
      case Operation::all:
        return values(arguments, line_ + "  AND ");
      case Operation::equal:
        return values(arguments, " = ");
      case Operation::times:
        return '(' + values(arguments, " * ") + ')';
      case Operation::only_if:
        return "CASE WHEN " + value(arguments.at(1)) + " THEN " + value(arguments.at(0)) + " END";
      default:
        return fill(pattern(expression.operation), values(arguments, ", "));
    }
  }

  [[nodiscard]] std::string choice(const std::vector<Expression>& parts) const {
    std::string sql = "CASE";
    for (std::size_t index = 0; index + 1 < parts.size(); index += 2)
      sql += " WHEN " + value(parts[index]) + " THEN " + value(parts[index + 1]);
    return sql + " ELSE " + value(parts.back()) + " END";
  }

  [[nodiscard]] std::string pattern(Operation operation) const {
    switch (operation) {
      case Operation::is_filled:
        return "@ IS NOT NULL";
      case Operation::as_text:
      case Operation::integer_text:
        return std::string(spelling_.integer_text);
      case Operation::number_text:
        return std::string(spelling_.number_text);
      case Operation::date_text:
        return std::string(spelling_.date_text);
      case Operation::as_timestamp:
        return std::string(spelling_.as_timestamp);
      case Operation::trim:
        return std::string(spelling_.trim);
      case Operation::fold_case:
        return "lower(@)";
      case Operation::lower_if_uuid:
        return "CASE WHEN " + std::string(spelling_.is_uuid) + " THEN lower(@) ELSE @ END";
      case Operation::without_leading_zeros:
        return std::string(spelling_.without_leading_zeros);
      case Operation::bytewise:
        return std::string(spelling_.bytewise);
      case Operation::row_number:
        return "row_number() OVER ()";
      case Operation::count_rows:
        return "count(*)";
      case Operation::count:
        return "count(@)";
      case Operation::count_distinct:
        return "count(DISTINCT @)";
      case Operation::sum:
        return "sum(@)";
      default:
        std::unreachable();
    }
  }

  SqlDialect dialect_;
  const SqlSpelling& spelling_;
  std::string line_;  // Begins a new one.
};

void refuse_nul(std::string_view text) {
  if (text.contains('\0')) throw Invalid("a name with a NUL byte cannot be written in SQL");
}

}  // namespace

std::string quote_name(std::string_view name, SqlDialect dialect) {
  refuse_nul(name);
  // Hive's clients cut statements and fill in variables before they look at quotes.
  if (dialect == SqlDialect::hive &&
      (name.find_first_of(";\n\r") != std::string_view::npos || name.contains("${"))) {
    throw Invalid("Hive takes no name with a semicolon, a line break or ${: " + std::string(name));
  }
  return enclosed(name, SqlSpelling::of(dialect).name_quote);
}

std::string select_from(std::span<const std::string> columns, std::string_view table,
                        SqlDialect dialect) {
  const std::string list =
      listed(columns, ", ", [&](const std::string& name) { return qualified(name, dialect); });
  return std::format("SELECT {} FROM {} AS t", columns.empty() ? "*" : list, table);
}

std::string qualified(std::string_view column, SqlDialect dialect) {
  return "t." + quote_name(column, dialect);
}

std::string quote_text(std::string_view text, SqlDialect dialect) {
  refuse_nul(text);
  const bool backslashes = SqlSpelling::of(dialect).backslash_escapes;
  std::string sql = "'";
  for (const char c : text) {
    // To Hive a doubled quote is two texts in a row.
    if (dialect == SqlDialect::hive &&
        (std::string_view("';$").contains(c) || (c >= 0 && c < ' '))) {
      sql += std::format("\\{:03o}", static_cast<int>(c));
      continue;
    }
    if (c == '\'') sql += '\'';
    if (c == '\\' && backslashes) sql += '\\';
    sql += c;
  }
  return sql + '\'';
}

std::string to_sql(const Plan& plan, SqlDialect dialect) {
  return SqlWriter(dialect, "").select(plan);
}

}  // namespace dovetail::catalog
