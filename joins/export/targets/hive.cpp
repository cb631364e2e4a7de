#include <filesystem>
#include <format>
#include <map>
#include "joins/export/targets/target.h"
#include "joins/objects/naming.h"

namespace dovetail::joins {
namespace {

// Hive and Trino, which share their kind of table.

using catalog::ColumnProfile;
using catalog::Quirk;

// Never in text, and so as good as having no escape character, which their reader cannot be told.
constexpr char no_escape = '\1';

std::string location_of(const std::string& path) {
  if (path.find_first_of("*?[]{}\\%:,#") != std::string::npos)
    throw Unreadable("its path holds a character that Hadoop takes for syntax");
  if (path.at(path.rfind('/') + 1) == '_')
    throw Unreadable("Hadoop passes over names that begin with _");
  return "file:" + path;
}

std::string folder_of(const MemberFile& file) {
  return file.literal(std::filesystem::path(location_of(file.path)).parent_path().native());
}

// Their reader of CSV gives only text, and their metastore takes only plain names.
class TextColumns {
 public:
  explicit TextColumns(const MemberFile& file) : file_(file) {
    UniqueNames taken;
    for (const ColumnProfile& column : file.profile.columns)
      names_[&column] = file.quoted(taken.claim_like(plain_name(column.name)));
  }

  [[nodiscard]] std::string declared() const {
    return file_.each_column([&](const ColumnProfile& column) {
      return std::format("{} {}", names_.at(&column), file_.target.types.text);
    });
  }

  [[nodiscard]] std::string select(std::vector<std::string> conditions) const {
    // Only an empty line lacks its last field.
    if (file_.has(Quirk::empty_line) && names_.size() > 1)
      conditions.push_back(names_.rbegin()->second + " IS NOT NULL");
    std::string sql = file_.select([&](const ColumnProfile& column) {
      return file_.converted(column, names_.at(&column));
    }) + "FROM " + file_.name;
    for (const std::string& condition : conditions)
      sql += (&condition == conditions.data() ? "\nWHERE " : "\n  AND ") + condition;
    return sql;
  }

  [[nodiscard]] std::string is_not_header() const {
    std::string same;
    for (auto cell = file_.profile.reading.header.begin(); const auto& [column, name] : names_) {
      same += std::format("{}trim({}) <=> {}", same.empty() ? "" : "\n  AND ", name,
                          file_.literal(*cell++));
    }
    return "NOT (" + same + ')';
  }

 private:
  const MemberFile& file_;
  std::map<const ColumnProfile*, std::string> names_;  // In the file's order.
};

std::string parquet_columns(const MemberFile& file) {
  return file.each_used([&](const ColumnProfile& column) {
    if (column.type == catalog::ColumnType::time)
      throw Unreadable("its column " + column.name +
                       " holds times of day, which a Hive table cannot");
    if (column.name.find_first_of(",:") != std::string::npos)
      throw Unreadable("a Hive table cannot have a column called " + column.name);
    // The file's own precision may be any that holds the values.
    const catalog::SqlType type = catalog::SqlType::of(column);
    std::string name = file.type_of(column);
    if (type.type == catalog::ColumnType::decimal)
      name = std::format("DECIMAL(38, {})", type.scale);
    if (type.type == catalog::ColumnType::timestamp) name = "TIMESTAMP";
    return file.quoted(column.name) + ' ' + name;
  });
}

// A table is made on a folder, which may hold other files, and can then be pointed at one.
std::string hive_table(const MemberFile& file, const std::string& columns,
                       const std::string& storage, std::string_view properties = "") {
  return std::format(
      "CREATE EXTERNAL TABLE {0} (\n{1})\n{2}\nLOCATION {3}{4};\nALTER TABLE {0} SET LOCATION "
      "{5};\n",
      file.name, columns, storage, folder_of(file), properties,
      file.literal(location_of(file.path)));
}

Declaration declare_hive_csv(const MemberFile& file) {
  const catalog::Dialect& dialect = file.dialect();
  const TextColumns columns(file);
  const std::string storage = std::format(
      "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'\n"
      "WITH SERDEPROPERTIES ('separatorChar' = {}, 'quoteChar' = {}, 'escapeChar' = {})\nSTORED AS "
      "TEXTFILE",
      file.literal(dialect.delimiter), file.literal(dialect.quote), file.literal(no_escape));
  if (!dialect.header) return {hive_table(file, columns.declared(), storage), columns.select({})};
  // Spark ignores the property, so the view drops the header too.
  return {hive_table(file, columns.declared(), storage,
                     "\nTBLPROPERTIES ('skip.header.line.count' = '1')"),
          columns.select({columns.is_not_header()})};
}

Declaration declare_hive_parquet(const MemberFile& file) {
  return {hive_table(file, parquet_columns(file), "STORED AS PARQUET")};
}

std::string trino_table(const MemberFile& file, const std::string& columns,
                        const std::string& properties) {
  return std::format("CREATE TABLE {} (\n{}) WITH (\n  external_location = {},\n  {});\n",
                     file.name, columns, folder_of(file), properties);
}

// Trino's tables are whole folders, and it opens only the files that this lets through.
std::string is_own_file(const MemberFile& file) {
  return std::format(R"("$path" IN ({}, {}))", file.literal(location_of(file.path)),
                     file.literal("file://" + file.path));
}

Declaration declare_trino_csv(const MemberFile& file) {
  const TextColumns columns(file);
  const std::string properties = std::format(
      "format = 'CSV', csv_separator = {}, csv_quote = {}, csv_escape = U&'\\{:04x}', "
      "skip_header_line_count = {}",
      file.literal(file.dialect().delimiter), file.literal(file.dialect().quote), int{no_escape},
      file.lines_above_rows());
  return {trino_table(file, columns.declared(), properties), columns.select({is_own_file(file)})};
}

Declaration declare_trino_parquet(const MemberFile& file) {
  return {trino_table(file, parquet_columns(file), "format = 'PARQUET'"),
          file.select([&](const ColumnProfile& column) { return file.quoted(column.name); }) +
              "FROM " + file.name + "\nWHERE " + is_own_file(file)};
}

}  // namespace

Target hive_target() {
  return {.dialect = catalog::SqlDialect::hive,
          .title = "Hive",
          .types = {"STRING", "BOOLEAN", "BIGINT", "DECIMAL", "DOUBLE", "DATE", "STRING",
                    "TIMESTAMP", "TIMESTAMP", "BINARY"},
          .plain_names = true,
          .quirks = {Quirk::byte_order_mark, Quirk::cr, Quirk::empty_line},
          .mixed_line_ends = true,
          .declare_csv = declare_hive_csv,
          .declare_parquet = declare_hive_parquet};
}

Target trino_target() {
  return {.dialect = catalog::SqlDialect::trino,
          .title = "Trino",
          .opening = "-- Run it in a schema of a hive catalog.\n",
          .types = {"VARCHAR", "BOOLEAN", "BIGINT", "DECIMAL", "DOUBLE", "DATE", "TIME(6)",
                    "TIMESTAMP(6)", "TIMESTAMP(6)", "VARBINARY"},
          .plain_names = true,
          .quirks = {Quirk::byte_order_mark, Quirk::cr, Quirk::empty_line},
          .skips_titles = true,
          .mixed_line_ends = true,
          .declare_csv = declare_trino_csv,
          .declare_parquet = declare_trino_parquet};
}

}  // namespace dovetail::joins
