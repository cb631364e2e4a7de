#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <ranges>
#include "catalog/values/parse.h"
#include "joins/exchange/formats.h"
#include "joins/objects/naming.h"

namespace dovetail::joins {
namespace {

namespace json = boost::json;
using catalog::ColumnType;

// We take these words in any letter case, and Frictionless only as they are listed.
json::array spellings_of(std::span<const std::string_view> words) {
  json::array all;
  for (const std::string_view word : words) {
    const std::string upper = boost::to_upper_copy(std::string(word));
    for (const std::string& each :
         {std::string(word), upper, upper.substr(0, 1).append(word.substr(1))}) {
      if (!std::ranges::contains(all, json::value(each))) all.emplace_back(each);
    }
  }
  return all;
}

json::object field_of(const Blueprint::Field& field, bool is_text) {
  constexpr std::array types{"string", "boolean", "integer",  "number", "number",
                             "date",   "time",    "datetime", "any",    "any"};
  const bool is_open = field.has_notation || (field.type == ColumnType::text && !is_text);
  json::object result{{"name", field.name},
                      {"type", is_open ? "any" : types.at(std::to_underlying(field.type))}};
  if (!field.description.empty()) result["description"] = field.description;
  if (is_temporal(field.type) && !is_open) result["format"] = "any";
  if (field.type == ColumnType::boolean && !is_open) {
    result["trueValues"] = spellings_of(std::array<std::string_view, 2>{"true", "yes"});
    result["falseValues"] = spellings_of(std::array<std::string_view, 2>{"false", "no"});
  }
  if (field.has_placeholders) {
    json::array missing = spellings_of(catalog::null_words);
    missing.insert(missing.end(), {"", " "});
    result["missingValues"] = std::move(missing);
  }
  json::object constraints;
  if (field.is_required) constraints["required"] = true;
  if (field.is_unique) constraints["unique"] = true;
  if (!constraints.empty()) result["constraints"] = constraints;
  return result;
}

json::object dialect_of(const catalog::Dialect& dialect, const std::string& sheet) {
  json::object result{{"header", dialect.header}, {"skipBlankRows", true}};
  if (dialect.header && dialect.preamble_rows > 0)
    result["headerRows"] = json::array{dialect.preamble_rows + 1};
  if (dialect.delimiter == '\0') {
    if (!sheet.empty()) result["excel"].emplace_object()["sheet"] = sheet;
    return result;
  }
  result["delimiter"] = std::string(1, dialect.delimiter);
  if (std::isprint(static_cast<unsigned char>(dialect.quote)) != 0)
    result["quoteChar"] = std::string(1, dialect.quote);
  if (dialect.escape != dialect.quote) result["escapeChar"] = std::string(1, dialect.escape);
  return result;
}

// Whether Frictionless finds just these columns and rows in the files as they stand.
bool has_files(const Blueprint::Table& table) {
  if (!table.entry || !table.entry->details.overrides.columns.empty() ||
      boost::icontains(table.entry->locator, ".zip/"))
    return false;
  const bool is_one = table.entry->parts.empty();
  if (table.resource.format == "parquet")
    return is_one && !table.entry->locator.contains("//") &&
           !std::ranges::contains(table.fields, "_row", &Blueprint::Field::name);
  const catalog::Reading& reading = table.reading;
  if (!reading.dialect || reading.dialect->footer_rows > 0 || reading.rejected_rows > 0 ||
      reading.quirks.has(catalog::Quirk::uneven_row) || (!is_one && table.resource.format != "csv"))
    return false;
  return reading.dialect->header
             ? std::ranges::equal(reading.header, table.fields, {}, {}, &Blueprint::Field::name)
             : is_one && reading.dialect->preamble_rows == 0;
}

std::vector<json::value> types_of(const Blueprint::Table& table,
                                  std::span<const std::string> columns) {
  std::vector<json::value> types;
  for (const std::string& name : columns) {
    const json::value type =
        field_of(*std::ranges::find(table.fields, name, &Blueprint::Field::name), true)["type"];
    types.push_back(type == "integer" ? "number" : type);
  }
  return types;
}

// A foreign key here is a promise, which a validator holds every row to, by values of one type.
bool passes_validation(const Blueprint::Link& link, const Blueprint& blueprint) {
  const Blueprint::Table& child = blueprint.tables[link.from];
  const Blueprint::Table& parent = blueprint.tables[link.to];
  return link.is_foreign_key && link.holds && (has_files(parent) || !has_files(child)) &&
         types_of(child, link.from_columns) == types_of(parent, link.to_columns);
}

void add_place(json::object& resource, const Blueprint::Table& table, const std::string& folder) {
  if (!has_files(table)) {
    json::array header;
    for (const Blueprint::Field& field : table.fields) header.emplace_back(field.name);
    resource["data"].emplace_array().push_back(std::move(header));
    return;
  }
  const auto [file, sheet] = catalog::split_locator(table.entry->locator);
  resource["path"] = folder + file;
  if (!table.entry->parts.empty()) {
    json::array& files = resource["path"].emplace_array();
    for (const catalog::Part& part : table.entry->counted_parts())
      files.emplace_back(folder + part.locator);
  }
  resource["format"] = table.resource.format;
  if (table.resource.format == "csv")
    resource["encoding"] = boost::to_lower_copy(table.reading.dialect->encoding);
  if (table.reading.dialect) resource["dialect"] = dialect_of(*table.reading.dialect, sheet);
}

json::object resource_of(const Blueprint::Table& table, const std::string& name,
                         const std::string& folder, json::array foreign_keys) {
  json::object resource{{"name", name}};
  if (!table.description.empty()) resource["description"] = table.description;
  add_place(resource, table, folder);
  json::array fields;
  for (const Blueprint::Field& field : table.fields)
    fields.push_back(field_of(field, !table.resource.format.starts_with("xls")));
  json::object schema{{"fields", std::move(fields)}};
  if (!table.key.empty()) schema["primaryKey"] = json::value_from(table.key);
  if (!foreign_keys.empty()) schema["foreignKeys"] = std::move(foreign_keys);
  resource["schema"] = std::move(schema);
  return resource;
}

}  // namespace

std::string to_data_package(const Blueprint& blueprint) {
  UniqueNames unique;
  std::vector<std::string> names;
  names.reserve(blueprint.tables.size());
  for (const Blueprint::Table& table : blueprint.tables)
    names.push_back(unique.claim_like(plain_name(table.name)));
  std::vector<json::array> foreign_keys(names.size());
  for (const Blueprint::Link& link : blueprint.links) {
    if (!passes_validation(link, blueprint)) continue;
    foreign_keys[link.from].push_back({{"fields", json::value_from(link.from_columns)},
                                       {"reference",
                                        {{"resource", link.from == link.to ? "" : names[link.to]},
                                         {"fields", json::value_from(link.to_columns)}}}});
  }
  json::object package{{"name", plain_name(blueprint.name)}, {"title", blueprint.name}};
  if (!blueprint.description.empty()) package["description"] = blueprint.description;
  const bool has_one_source =
      std::ranges::all_of(blueprint.tables, [&](const Blueprint::Table& table) {
        return table.resource.source == blueprint.tables[0].resource.source;
      });
  json::array& resources = package["resources"].emplace_array();
  for (auto [table, name, keys] : std::views::zip(blueprint.tables, names, foreign_keys))
    resources.push_back(resource_of(table, name, has_one_source ? "" : table.resource.source + '/',
                                    std::move(keys)));
  return json::serialize(package) + '\n';
}

}  // namespace dovetail::joins
