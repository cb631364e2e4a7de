#include <re2/re2.h>
#include <sqlite3.h>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json/value_from.hpp>
#include <format>
#include <map>
#include "catalog/model/enum_names.h"
#include "joins/exchange/formats.h"

#include <ranges>
#include "catalog/query/sql.h"
#include "catalog/sources/duckdb_file.h"
#include "catalog/values/yaml.h"
#include "joins/objects/naming.h"

namespace dovetail::joins {
namespace {

namespace json = boost::json;
using Table = Blueprint::Table;

// dbt takes all text for a Jinja template.
std::string as_text(const std::string& text) {
  return boost::replace_all_copy(text, "{", "{{ '{' }}");
}

// dbt pastes the names of tables and columns into SQL, at most between quotes.
bool is_safe_in_quotes(std::string_view name) {
  return name.find_first_of("\"`\\{\n\r") == std::string_view::npos;
}

bool needs_quotes(const std::string& name) {
  static const RE2 plain("[a-z_][a-z0-9_]*");
  // What the other engines reserve beyond SQLite's keywords, and a name might be.
  static const RE2 reserved(
      "analyse|anti|any|array|asof|asymmetric|at|authorization|binary|both|call|change|"
      "collation|concurrently|condition|cube|current_catalog|current_role|current_schema|"
      "current_user|dec|decimal|describe|div|double|false|fetch|float|freeze|function|grant|"
      "grouping|ilike|int|integer|interval|keys|lag|lambda|lateral|lead|leading|lines|load|"
      "localtime|localtimestamp|lock|long|mod|only|option|out|overlaps|pivot|placing|positional|"
      "precision|qualify|rank|read|real|repeat|require|return|rollup|row_number|schema|semi|"
      "session_user|show|signal|similar|some|sql|summarize|symmetric|system|tablesample|"
      "trailing|true|unnest|unpivot|usage|use|user|variadic|verbose|write");
  return !RE2::FullMatch(name, plain) || RE2::FullMatch(name, reserved) ||
         sqlite3_keyword_check(name.data(), static_cast<int>(name.size())) != 0;
}

// A source in dbt has one schema.
struct Place {
  explicit Place(const Table& table) : identifier(table.resource.name) {
    if (table.entry && table.entry->details.path.size() > 1) {
      schema = table.entry->details.path.end()[-2];
      identifier = table.entry->details.path.back();
    } else if (table.resource.format == catalog::DuckDbFile::format) {
      schema = identifier.substr(0, identifier.find('.'));
      identifier.erase(0, schema.size() + 1);
    }
    source = portable_name(schema.empty() ? table.resource.source
                                          : table.resource.source + '.' + schema);
  }

  [[nodiscard]] std::string call() const {
    return std::format("source('{}', '{}')", source, portable_name(identifier));
  }

  std::string source;
  std::string schema;
  std::string identifier;
};

using Relationships = std::multimap<std::string, json::value>;  // By the child's column.

std::vector<Relationships> relationships_of(const Blueprint& blueprint) {
  std::vector<Relationships> all(blueprint.tables.size());
  for (const Blueprint::Link& link : blueprint.links) {
    const std::string& field = link.to_columns.front();
    if (!link.is_foreign_key || link.to_columns.size() > 1 || !is_safe_in_quotes(field)) continue;
    json::object test{{"arguments",
                       {{"to", Place(blueprint.tables[link.to]).call()},
                        {"field", needs_quotes(field) ? '"' + field + '"' : field}}}};
    if (!link.holds) test["config"].emplace_object()["severity"] = "warn";
    all[link.from].emplace(link.from_columns.front(),
                           json::object{{"relationships", std::move(test)}});
  }
  return all;
}

json::object column_of(const Blueprint::Field& field, const Relationships& relationships) {
  json::object column{{"name", as_text(field.name)}, {"data_type", catalog::name_of(field.type)}};
  if (!field.description.empty()) column["description"] = as_text(field.description);
  if (needs_quotes(field.name)) column["quote"] = true;
  if (!field.tags.empty()) column["config"].emplace_object()["tags"] = json::value_from(field.tags);
  json::array tests;
  if (field.is_unique) tests.emplace_back("unique");
  if (field.is_required) tests.emplace_back("not_null");
  for (auto [next, end] = relationships.equal_range(field.name); next != end; ++next)
    tests.push_back(next->second);
  if (!tests.empty() && is_safe_in_quotes(field.name)) column["data_tests"] = std::move(tests);
  return column;
}

json::object table_of(const Table& table, const Place& place, const Relationships& relationships) {
  json::object result{{"name", portable_name(place.identifier)}};
  if (portable_name(place.identifier) != place.identifier && is_safe_in_quotes(place.identifier))
    result["identifier"] = place.identifier;
  if (needs_quotes(place.identifier)) result["quoting"].emplace_object()["identifier"] = true;
  if (!table.description.empty()) result["description"] = as_text(table.description);
  json::array& columns = result["columns"].emplace_array();
  for (const Blueprint::Field& field : table.fields)
    columns.push_back(column_of(field, relationships));
  return result;
}

}  // namespace

std::string to_dbt_sources(const Blueprint& blueprint) {
  std::map<std::string, json::object> sources;
  for (const auto [table, relationships] :
       std::views::zip(blueprint.tables, relationships_of(blueprint))) {
    const Place place(table);
    json::object& source = sources[place.source];
    source["name"] = place.source;
    if (!place.schema.empty() && is_safe_in_quotes(place.schema)) source["schema"] = place.schema;
    source.emplace("tables", json::array())
        .first->value()
        .get_array()
        .push_back(table_of(table, place, relationships));
  }
  json::array all;
  for (auto& [name, source] : sources) all.push_back(std::move(source));
  return catalog::to_yaml({{"version", 2}, {"sources", std::move(all)}});
}

std::string to_dbt_model(const Blueprint& members, const Joined& object,
                         std::span<const catalog::ObjectColumn> fields,
                         catalog::SqlDialect dialect) {
  std::map<access::ResourceId, catalog::TableName> names;
  UniqueNames taken;
  std::string sql;
  for (const Table& table : members.tables) {
    const std::string name = taken.claim_like("source_" + plain_name(table.name));
    names[table.resource.id] = {name};
    sql += std::format("{}{} AS (SELECT * FROM {{{{ {} }}}})", sql.empty() ? "WITH " : ",\n  ",
                       name, Place(table).call());
  }
  const catalog::Plan plan =
      object.plan(fields, [&](access::ResourceId id) { return names.at(id); });
  return sql + '\n' + as_text(to_sql(plan, dialect)) + '\n';
}

}  // namespace dovetail::joins
