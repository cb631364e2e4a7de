#include <format>
#include "joins/export/targets/target.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnProfile;
using catalog::Quirk;

// DuckDB takes a path for a pattern.
std::string path_of(const MemberFile& file) {
  std::string pattern;
  for (const char c : file.path)
    pattern += std::string_view("*?[").contains(c) ? std::string{'[', c, ']'} : std::string{c};
  return file.literal(pattern);
}

// Its reader refuses lines above 2 MB unless it is told.
std::string line_limit(const MemberFile& file) {
  std::uint64_t bytes = 0;
  for (const ColumnProfile& column : file.profile.columns)
    bytes += 64 + (column.lengths ? 4 * column.lengths->max : 0);
  return bytes < 2'000'000 ? "" : std::format("max_line_size = {}, ", bytes);
}

Declaration declare_csv(const MemberFile& file) {
  const auto value = [&](const ColumnProfile& column) { return file.without_placeholders(column); };
  const auto declared = [&](const ColumnProfile& column) {
    return std::format("  {}: '{}'", file.literal(column.name),
                       column.placeholders > 0 ? "VARCHAR" : file.type_of(column));
  };
  const catalog::Dialect& dialect = file.dialect();
  return {.select =
              file.select(value) +
              std::format(
                  "FROM read_csv({0},\n"
                  "  auto_detect = false, hive_partitioning = false, header = {1}, skip = {2},\n"
                  "  delim = {3}, quote = {4}, escape = {4}, {5}columns = {{\n{6}  }})",
                  path_of(file), dialect.header, dialect.preamble_rows,
                  file.literal(dialect.delimiter), file.literal(dialect.quote), line_limit(file),
                  file.each_column(declared))};
}

Declaration declare_parquet(const MemberFile& file) {
  return {.select = file.select([&](const ColumnProfile& column) { return file.widened(column); }) +
                    std::format("FROM read_parquet({}, hive_partitioning = false)", path_of(file))};
}

}  // namespace

Target duckdb_target() {
  return {
      .dialect = catalog::SqlDialect::duckdb,
      .title = "DuckDB",
      .types = {"VARCHAR", "BOOLEAN", "BIGINT", "DECIMAL", "DOUBLE", "DATE", "TIME", "TIMESTAMP",
                "TIMESTAMPTZ", "BLOB"},
      .quirks = {Quirk::byte_order_mark, Quirk::cr, Quirk::line_break_in_field, Quirk::empty_line},
      .skips_titles = true,
      .loose_values = true,
      .declare_csv = declare_csv,
      .declare_parquet = declare_parquet};
}

}  // namespace dovetail::joins
