#include "profiler/statistics/summary_sql.h"

#include <format>
#include "catalog/values/text.h"

namespace dovetail::profiler {

using catalog::ColumnType;
using catalog::SqlDialect;

std::string SummarySql::value(const Column& column) const {
  std::string name = quote_name(column.name, dialect_);
  if (column.type != ColumnType::text && column.type != ColumnType::json) return name;
  if (dialect_ == SqlDialect::postgresql)
    return std::format(R"((CAST({} AS TEXT) COLLATE "C"))", name);
  if (dialect_ == SqlDialect::mysql)
    return std::format("CAST(CONVERT({} USING utf8mb4) AS BINARY)", name);
  return column.type == ColumnType::json ? std::format("json_format(CAST({} AS JSON))", name)
                                         : name;
}

std::string SummarySql::counts(std::span<const Column> columns) const {
  return "SELECT count(*), " +
         catalog::listed(
             columns, ", ",
             [&](const Column& column) {
               return counts_exactly()
                          ? std::format("count({0}), count(DISTINCT {0})", value(column))
                          : std::format("count({0}), approx_distinct({0}, 0.005)", value(column));
             }) +
         from_;
}

std::string SummarySql::figures_of(const Column& column) const {
  const std::string x = value(column);
  const std::string real = dialect_ == SqlDialect::postgresql ? "DOUBLE PRECISION" : "DOUBLE";
  if (is_numeric(column.type)) {
    const std::string finite = column.type == ColumnType::float_
                                   ? std::format(
                                         "CASE WHEN abs(CAST({0} AS {1})) <= "
                                         "1.7976931348623157e308 THEN CAST({0} AS {1}) END",
                                         x, real)
                                   : x;
    const std::string summed =
        column.type == ColumnType::integer ? std::format("CAST({} AS DECIMAL(38, 0))", x) : finite;
    return std::format(
        "min({0}), max({0}), sum({1}), var_samp(CAST({0} AS {2})), count(CASE WHEN {0} = 0 THEN 1 "
        "END), count(CASE WHEN {0} < 0 THEN 1 END), count({0})",
        finite, summed, real);
  }
  if (!is_textual(column.type)) return std::format("min({0}), max({0})", x);
  const bool is_bytes = column.type == ColumnType::binary;
  const std::string text = dialect_ == SqlDialect::mysql ? quote_name(column.name, dialect_) : x;
  const std::string length = std::format(
      "{}({})", dialect_ == SqlDialect::mysql && !is_bytes ? "char_length" : "length", text);
  const std::string ordered = is_bytes && dialect_ == SqlDialect::postgresql
                                  ? std::format(R"(encode({}, 'hex') COLLATE "C")", x)
                                  : x;
  const auto extreme = [&](std::string_view which) {
    return ordered == x ? std::format("{}({})", which, x)
                        : std::format("decode({}({}), 'hex')", which, ordered);
  };
  return std::format(
      "{0}, {1}, min({2}), max({2}), avg(CAST({2} AS {3})), count(CASE WHEN length({4}) = 0 THEN 1 "
      "END)",
      extreme("min"), extreme("max"), length, real, is_bytes ? x : "trim(" + text + ")");
}

SummarySql::Figures SummarySql::take_figures(std::span<const Figures::Figure>& row,
                                             const Column& column) {
  Figures taken;
  const auto take = [&](auto&... figures) { ((figures = row.front(), row = row.subspan(1)), ...); };
  take(taken.least, taken.greatest);
  if (is_textual(column.type)) take(taken.shortest, taken.longest, taken.mean_length, taken.blanks);
  if (is_numeric(column.type))
    take(taken.sum, taken.variance, taken.zeros, taken.negatives, taken.finite);
  return taken;
}

std::string SummarySql::figures(std::span<const Column> columns) const {
  return "SELECT " +
         catalog::listed(columns, ", ", [&](const Column& column) { return figures_of(column); }) +
         from_;
}

std::string SummarySql::commonest(const Column& column, std::size_t limit) const {
  return std::format(
      "SELECT {0}, count(*){1} WHERE {0} IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {2}",
      value(column), from_, limit);
}

std::string SummarySql::lowest(const Column& column, std::uint64_t highest_hash) const {
  const auto test = server_.key_test(value(column), {.type = column.type, .highest = highest_hash});
  return std::format("SELECT {0}, count(*){1} WHERE {2} GROUP BY 1", value(column), from_,
                     test.value_or(value(column) + " IS NOT NULL"));
}

std::string SummarySql::sample(std::span<const Column> columns, double share) const {
  return std::format(
      "SELECT {}{} WHERE {}() < {:e}",
      catalog::listed(columns, ", ", [&](const Column& column) { return value(column); }), from_,
      dialect_ == SqlDialect::mysql ? "rand" : "random", share);
}

}  // namespace dovetail::profiler
