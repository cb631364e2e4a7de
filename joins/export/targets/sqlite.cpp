#include <format>
#include "joins/export/targets/target.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnProfile;
using catalog::Quirk;

// For a command of the shell, which has its own way of quoting.
std::string argument(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char c : text) {
    quoted += c < ' ' || c == '"' || c == '\\' ? std::format("\\{:03o}", c)
                                               : std::string(1, static_cast<char>(c));
  }
  return quoted + '"';
}

// The shell imports text, and the columns' types turn it into numbers where they can.
Declaration declare_csv(const MemberFile& file) {
  const auto declared = [&](const ColumnProfile& column) {
    return file.quoted(column.name) + ' ' + file.type_of(column);
  };
  const auto assigned = [&](const ColumnProfile& column) {
    const std::string name = file.quoted(column.name);
    if (is_numeric(column.type))
      return std::format("{0} = iif(typeof({0}) = 'text', NULL, {0})", name);
    return name + " = " + file.cleaned(column, name);
  };
  std::string sql =
      std::format("CREATE TABLE {0} (\n{1});\n.separator {2} \"\\n\"\n.import --skip {3} {4} {0}\n",
                  file.name, file.each_column(declared), argument({&file.dialect().delimiter, 1}),
                  file.lines_above_rows(), argument(file.path));
  if (file.has(Quirk::empty_line) && file.profile.columns.size() > 1) {
    sql += std::format("DELETE FROM {} WHERE {} IS NULL;\n", file.name,
                       file.quoted(file.profile.columns.back().name));
  }
  return {sql + std::format("UPDATE {} SET\n{};\n", file.name, file.each_used(assigned))};
}

}  // namespace

Target sqlite_target() {
  return {.dialect = catalog::SqlDialect::sqlite,
          .title = "SQLite",
          .opening =
              "-- Run it with the sqlite3 shell. It loads a copy of each file.\n.bail on\n.mode "
              "csv\nBEGIN;\n",
          .closing = "COMMIT;\n",
          .types = {"TEXT", "BOOLEAN", "INTEGER", "NUMERIC", "REAL", "TEXT", "TEXT", "TEXT", "TEXT",
                    "BLOB"},
          .exact_digits = 15,
          .quirks = {Quirk::byte_order_mark, Quirk::line_break_in_field, Quirk::empty_line},
          .skips_titles = true,
          .mixed_line_ends = true,
          .declare_csv = declare_csv};
}

}  // namespace dovetail::joins
