#include <format>
#include "joins/export/targets/target.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnProfile;
using catalog::Quirk;

Declaration declare_csv(const MemberFile& file) {
  const auto declared = [&](const ColumnProfile& column) {
    return std::format("{} {} OPTIONS (force_null 'true')", file.quoted(column.name),
                       column.placeholders > 0 ? "text" : file.type_of(column));
  };
  const auto value = [&](const ColumnProfile& column) { return file.without_placeholders(column); };
  const catalog::Dialect& dialect = file.dialect();
  return {std::format("CREATE FOREIGN TABLE {} (\n{}) SERVER dovetail_files OPTIONS (\n"
                      "  filename {},\n  format 'csv', header '{}', delimiter {}, quote {}, "
                      "encoding 'UTF8');\n",
                      file.name, file.each_column(declared), file.literal(file.path),
                      dialect.header, file.literal(dialect.delimiter), file.literal(dialect.quote)),
          file.select(value) + "FROM " + file.name};
}

}  // namespace

Target postgresql_target() {
  return {.dialect = catalog::SqlDialect::postgresql,
          .title = "PostgreSQL",
          .opening =
              "-- The server reads the files, so it must see them at these paths.\n"
              "SET client_encoding = 'UTF8';\n"
              "BEGIN;\n"
              "CREATE EXTENSION IF NOT EXISTS file_fdw;\n"
              "CREATE SERVER IF NOT EXISTS dovetail_files FOREIGN DATA WRAPPER file_fdw;\n",
          .closing = "COMMIT;\n",
          .types = {"text", "boolean", "bigint", "numeric", "double precision", "date", "time",
                    "timestamp", "timestamptz", "bytea"},
          .quirks = {Quirk::cr, Quirk::line_break_in_field},
          .loose_values = true,
          .declare_csv = declare_csv};
}

}  // namespace dovetail::joins
