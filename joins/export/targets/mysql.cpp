#include <format>
#include "joins/export/targets/target.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnProfile;
using catalog::Quirk;

Declaration declare_csv(const MemberFile& file) {
  const auto variable = [&](const ColumnProfile& column) {
    return std::format("@field_{}", &column - file.profile.columns.data() + 1);
  };
  const auto declared = [&](const ColumnProfile& column) {
    return file.quoted(column.name) + ' ' + file.type_of(column);
  };
  const auto assigned = [&](const ColumnProfile& column) {
    // MySQL reads the bare word as a null, also among text.
    const std::string text = std::format("COALESCE({}, 'NULL')", variable(column));
    return file.quoted(column.name) + " = " +
           file.cleaned(column, is_textual(column.type) ? text : variable(column));
  };
  const std::string_view line_end = file.has(Quirk::crlf) ? R"(\r\n)" : R"(\n)";
  return {std::format(
      "CREATE TABLE {0} (\n{1}) CHARACTER SET utf8mb4;\n"
      "LOAD DATA LOCAL INFILE {2}\n"
      "INTO TABLE {0} CHARACTER SET utf8mb4\n"
      "FIELDS TERMINATED BY {3} OPTIONALLY ENCLOSED BY {4} ESCAPED BY ''\n"
      "LINES TERMINATED BY '{5}' IGNORE {6} LINES (\n{7}) SET\n{8};\n",
      file.name, file.each_used(declared), file.literal(file.path),
      file.literal(file.dialect().delimiter), file.literal(file.dialect().quote), line_end,
      file.lines_above_rows(), file.each_column(variable), file.each_used(assigned))};
}

}  // namespace

Target mysql_target() {
  return {.dialect = catalog::SqlDialect::mysql,
          .title = "MySQL",
          .opening =
              "-- Run it with mysql --local-infile. It loads a copy of each file.\n"
              "SET NAMES utf8mb4;\n"
              "SET sql_mode = replace(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '');\n",
          .types = {"LONGTEXT", "BOOLEAN", "BIGINT", "DECIMAL", "DOUBLE", "DATE", "TIME(6)",
                    "DATETIME(6)", "DATETIME(6)", "LONGBLOB"},

          .skips_titles = true,
          .declare_csv = declare_csv};
}

}  // namespace dovetail::joins
