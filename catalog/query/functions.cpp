#include "catalog/query/functions.h"

#include <array>
#include <boost/algorithm/string/join.hpp>
#include <map>

namespace dovetail::catalog {
namespace {

constexpr std::size_t most_sql_bytes = 1 << 20;  // A pattern that repeats its argument doubles it.
constexpr const char* beyond = "";

// `$1` stands for the first argument, and `$*` for all the others. Null is as usual.
struct Patterns {
  const char* usual = nullptr;
  const char* postgresql = nullptr;
  const char* mysql = nullptr;
  const char* sqlite = nullptr;
  const char* trino = nullptr;

  [[nodiscard]] std::string_view in(SqlDialect dialect) const {
    const std::array all{usual, beyond, trino, postgresql, mysql, sqlite};
    const char* own = all.at(std::to_underlying(dialect));
    return own != nullptr ? own : usual;
  }
};

const Patterns& patterns_of(std::string_view function) {
  static const std::map<std::string_view, Patterns> all{
      // How columns and constants are read. Text compares by its bytes, and instants are in UTC.
      {"exact_text",
       {.usual = "$1",
        .postgresql = "(CAST($1 AS TEXT) COLLATE \"C\")",
        // MySQL runs only the first comment, and MariaDB only the second.
        .mysql = "(CONVERT($1 USING utf8mb4) COLLATE "
                 "/*!80017 utf8mb4_0900_bin */ /*M! utf8mb4_nopad_bin */)",
        .sqlite = "($1 COLLATE BINARY)",
        .trino = "CAST($1 AS VARCHAR)"}},
      {"in_utc",
       {.usual = "make_timestamp(epoch_us($1))",
        .postgresql = "$1",
        .mysql = "$1",
        .sqlite = beyond,
        .trino = "CAST($1 AT TIME ZONE 'UTC' AS TIMESTAMP(6))"}},
      {"exact_value", {.usual = "$1", .sqlite = beyond}},
      {"exact_date", {.usual = "$1", .sqlite = "date($1)"}},
      {"shown_truth", {.usual = "$1", .mysql = beyond, .sqlite = beyond}},
      {"null", {"NULL"}},
      {"true", {"TRUE"}},
      {"false", {"FALSE"}},
      {"as_integer", {.usual = "CAST($1 AS BIGINT)", .mysql = "CAST($1 AS SIGNED)"}},
      {"as_decimal",
       {.usual = "CAST($1 AS DECIMAL($2, $3))",
        .postgresql = "CAST($1 AS NUMERIC)",
        .sqlite = beyond}},
      {"as_float", {.usual = "CAST($1 AS DOUBLE)", .postgresql = "CAST($1 AS DOUBLE PRECISION)"}},
      // A constant that takes the precision of the float that it is compared with.
      {"like_float",
       {.usual = "$1", .mysql = "CAST($1 AS DOUBLE)", .sqlite = beyond, .trino = "DECIMAL $1"}},
      {"as_date", {.usual = "CAST($1 AS DATE)", .sqlite = "date($1)"}},
      {"as_time",
       {.usual = "CAST($1 AS TIME)",
        .mysql = "CAST($1 AS TIME(6))",
        .sqlite = beyond,
        .trino = "CAST($1 AS TIME(6))"}},
      {"as_timestamp",
       {.usual = "CAST($1 AS TIMESTAMP)",
        .mysql = "CAST($1 AS DATETIME(6))",
        .sqlite = beyond,
        .trino = "CAST($1 AS TIMESTAMP(6))"}},
      {"as_boolean", {.usual = "CAST($1 AS BOOLEAN)", .mysql = "$1", .sqlite = "$1"}},

      {"=", {"($1 = $2)"}},
      {"<>", {"($1 <> $2)"}},
      {"<", {"($1 < $2)"}},
      {"<=", {"($1 <= $2)"}},
      {">", {"($1 > $2)"}},
      {">=", {"($1 >= $2)"}},
      {"+", {"($1 + $2)"}},
      {"-", {"($1 - $2)"}},
      {"*", {"($1 * $2)"}},
      {"/", {"($1 / nullif($2, 0))"}},
      {"%", {"($1 % nullif($2, 0))"}},
      {"negative", {"(- $1)"}},
      {"and", {"($1 AND $2)"}},
      {"or", {"($1 OR $2)"}},
      {"not", {"(NOT $1)"}},
      {"is null", {"($1 IS NULL)"}},
      {"in", {"($1 IN ($*))"}},
      {"like", {.usual = "($1 LIKE $2 ESCAPE '!')", .sqlite = "($1 GLOB $3)"}},
      // Without ESCAPE, DuckDB searches for the parts of the pattern, three times as fast.
      {"plain_like", {.usual = "($1 LIKE $2)", .sqlite = "($1 GLOB $3)"}},
      {"coalesce", {"coalesce($1, $*)"}},
      {"nullif", {"nullif($1, $2)"}},
      {"abs", {"abs($1)"}},
      {"floor", {"floor($1)"}},
      {"ceil", {"ceil($1)"}},
      {"round", {.usual = "round($1, $2)", .sqlite = beyond}},

      {"lower",
       {.usual = "lower($1)", .postgresql = "lower($1 COLLATE \"default\")", .sqlite = beyond}},
      {"upper",
       {.usual = "upper($1)", .postgresql = "upper($1 COLLATE \"default\")", .sqlite = beyond}},
      {"trim", {.usual = "trim(BOTH ' ' FROM $1)", .sqlite = "trim($1)"}},
      {"length", {.usual = "length($1)", .mysql = "char_length($1)"}},
      {"substr", {"substr($1, $2, $3)"}},
      {"right",
       {.usual = "right($1, $2)",
        .sqlite = "substr($1, -$2, $2)",
        .trino = "substr($1, greatest(length($1) - $2, 0) + 1)"}},
      {"replace",
       {.usual = "replace($1, $2, $3)", .trino = "IF($2 = '', $1, replace($1, $2, $3))"}},
      {"concat", {.usual = "($1 || $2)", .mysql = "concat($1, $2)"}},
      {"position",
       {.usual = "strpos($1, $2)", .mysql = "instr($1, $2)", .sqlite = "instr($1, $2)"}},

      {"day", {.usual = "CAST($1 AS DATE)", .sqlite = "date($1)"}},
      {"week",
       {.usual = "CAST(date_trunc('week', $1) AS DATE)",
        .mysql = "(date($1) - INTERVAL weekday($1) DAY)",
        .sqlite = "date($1, '-6 days', 'weekday 1')"}},
      {"month",
       {.usual = "CAST(date_trunc('month', $1) AS DATE)",
        .mysql = "(date($1) - INTERVAL (day($1) - 1) DAY)",
        .sqlite = "date($1, 'start of month')"}},
      {"quarter",
       {.usual = "CAST(date_trunc('quarter', $1) AS DATE)",
        .mysql = "(makedate(year($1), 1) + INTERVAL (quarter($1) - 1) QUARTER)",
        .sqlite = "date($1, 'start of month', -((strftime('%m', $1) - 1) % 3) || ' months')"}},
      {"year",
       {.usual = "CAST(date_trunc('year', $1) AS DATE)",
        .mysql = "makedate(year($1), 1)",
        .sqlite = "date($1, 'start of year')"}},
      {"year_of",
       {.usual = "CAST(extract(YEAR FROM $1) AS BIGINT)",
        .mysql = "extract(YEAR FROM $1)",
        .sqlite = "CAST(strftime('%Y', $1) AS INTEGER)"}},
      {"quarter_of",
       {.usual = "CAST(extract(QUARTER FROM $1) AS BIGINT)",
        .mysql = "extract(QUARTER FROM $1)",
        .sqlite = "((strftime('%m', $1) + 2) / 3)"}},
      {"month_of",
       {.usual = "CAST(extract(MONTH FROM $1) AS BIGINT)",
        .mysql = "extract(MONTH FROM $1)",
        .sqlite = "CAST(strftime('%m', $1) AS INTEGER)"}},
      {"day_of",
       {.usual = "CAST(extract(DAY FROM $1) AS BIGINT)",
        .mysql = "extract(DAY FROM $1)",
        .sqlite = "CAST(strftime('%d', $1) AS INTEGER)"}},
      {"hour_of",
       {.usual = "CAST(extract(HOUR FROM $1) AS BIGINT)",
        .mysql = "extract(HOUR FROM $1)",
        .sqlite = "CAST(strftime('%H', $1) AS INTEGER)"}},
      {"days_between",
       {.usual = "($2 - $1)",
        .mysql = "datediff($2, $1)",
        .sqlite = "CAST(julianday($2) - julianday($1) AS INTEGER)",
        .trino = "date_diff('day', $1, $2)"}},
      {"add_days",
       {.usual = "($1 + CAST($2 AS INTEGER))",
        .mysql = "($1 + INTERVAL $2 DAY)",
        .sqlite = "date($1, $2 || ' days')",
        .trino = "date_add('day', $2, $1)"}},

      {"min", {"min($1)"}},
      {"max", {"max($1)"}},
      {"variance", {.usual = "var_samp($1)", .sqlite = beyond}},
      {"stddev", {.usual = "stddev_samp($1)", .sqlite = beyond}},
      {"ascending", {.usual = "$1 NULLS LAST", .mysql = "$1 IS NULL, $1"}},
      {"descending", {.usual = "$1 DESC NULLS LAST", .mysql = "$1 DESC"}},
  };
  return all.at(function);
}

}  // namespace

std::string spell_call(std::string_view function, std::span<const std::string> arguments,
                       SqlDialect dialect) {
  const std::string_view pattern = patterns_of(function).in(dialect);
  if (pattern.empty()) throw BeyondDialect(std::string(function));
  std::string sql;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '$') {
      sql += pattern[at];
    } else {
      sql += pattern[++at] == '*' ? boost::join(arguments.subspan(1), ", ")
                                  : arguments[pattern[at] - '1'];
    }
  }
  if (sql.size() > most_sql_bytes) throw Invalid("an expression is too large");
  return sql;
}

}  // namespace dovetail::catalog
