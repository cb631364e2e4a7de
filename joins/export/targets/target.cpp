#include "joins/export/targets/target.h"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include "catalog/values/parse.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnProfile;
using catalog::ColumnType;

std::string lines(auto&& columns, const MemberFile::Describe& line) {
  std::string text;
  for (const ColumnProfile& column : columns)
    text += (text.empty() ? "  " : ",\n  ") + line(column);
  return text + '\n';
}

}  // namespace

const Target& Target::of(catalog::SqlDialect dialect) {
  static const std::array all{duckdb_target(),     hive_target(),  trino_target(),
                              postgresql_target(), mysql_target(), sqlite_target()};
  return *std::ranges::find(all, dialect, &Target::dialect);
}

std::string MemberFile::quoted(std::string_view identifier) const {
  return quote_name(identifier, target.dialect);
}

std::string MemberFile::literal(std::string_view text) const {
  return quote_text(text, target.dialect);
}

std::string MemberFile::type_of(const ColumnProfile& column) const {
  const catalog::SqlType type = catalog::SqlType::of(column);
  const Target::Types& names = target.types;
  if (type.type == ColumnType::decimal && target.exact_digits == catalog::max_decimal_digits) {
    // With room for a product.
    return std::format("{}({}, {})", names.decimal, type.precision <= 12 ? 18 : 38, type.scale);
  }
  const std::array by_type{
      names.text,   names.boolean, names.integer, names.decimal,
      names.real,   names.date,    names.time,    type.zoned ? names.zoned : names.timestamp,
      names.binary, names.text};
  return std::string(by_type.at(std::to_underlying(type.type)));
}

std::string MemberFile::cleaned(const ColumnProfile& column, const std::string& text) const {
  if (is_textual(column.type)) return std::format("NULLIF({}, '')", text);
  std::string value = std::format("NULLIF(trim({}), '')", text);
  if (column.placeholders > 0) {
    std::string words = "''";
    for (const std::string_view word : catalog::null_words) words += ", " + literal(word);
    value = std::format("CASE WHEN lower(trim({0})) NOT IN ({1}) THEN trim({0}) END", text, words);
  }
  if (column.type == ColumnType::boolean) return std::format("lower({}) IN ('true', 'yes')", value);
  const auto has_letters = [](const catalog::ValueCount& shape) {
    return shape.value.contains('A');
  };
  if (column.type == ColumnType::timestamp && !target.loose_values &&
      std::ranges::any_of(column.shapes, has_letters)) {
    return std::format("replace(replace({}, 'T', ' '), 'Z', '')", value);
  }
  return value;
}

std::string MemberFile::converted(const ColumnProfile& column, const std::string& text) const {
  const std::string type = type_of(column);
  if (type == target.types.text || column.type == ColumnType::boolean) return cleaned(column, text);
  return std::format("CAST({} AS {})", cleaned(column, text), type);
}

std::string MemberFile::widened(const ColumnProfile& column) const {
  const bool is_exact = column.type == ColumnType::integer || column.type == ColumnType::decimal;
  return is_exact && column.filled > 0
             ? std::format("CAST({} AS {})", quoted(column.name), type_of(column))
             : quoted(column.name);
}

std::string MemberFile::each_column(const Describe& line) const {
  return lines(profile.columns, line);
}

std::string MemberFile::each_used(const Describe& line) const {
  return lines(used | std::views::transform([](auto* column) -> auto& { return *column; }), line);
}

std::string MemberFile::select(const Describe& value) const {
  return "SELECT\n" + each_used([&](const ColumnProfile& column) {
           const std::string sql = value(column);
           return sql == quoted(column.name) ? sql : sql + " AS " + quoted(column.name);
         });
}

std::string MemberFile::without_placeholders(const ColumnProfile& column) const {
  return column.placeholders > 0 ? converted(column, quoted(column.name)) : quoted(column.name);
}

}  // namespace dovetail::joins
