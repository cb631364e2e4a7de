#include <re2/re2.h>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include "catalog/sources/descriptors/descriptor.h"

namespace dovetail::catalog {
namespace {

namespace json = boost::json;

// Only dbt can work out a template, such as a call of `doc`. An escaped brace is none.
std::string description_of(const json::value& value) {
  constexpr std::string_view brace = "{{ '{' }}";
  const std::string text = boost::trim_copy(text_in(value, "/description"));
  const std::string rest = boost::replace_all_copy(text, brace, "");
  return rest.contains("{{") || rest.contains("{%") ? ""
                                                    : boost::replace_all_copy(text, brace, "{");
}

// From `ref('orders')` or `source('shop', 'orders')`.
std::string table_in(const std::string& call) {
  static const RE2 last_name(R"(['"]([^'"]+)['"][^'"]*$)");
  static const RE2 source_name(R"(\bsource\s*\([\s\w=]*['"]([^'"]+))");
  std::string name;
  std::string source;
  RE2::PartialMatch(call, last_name, &name);
  RE2::PartialMatch(call, source_name, &source);
  return full_name(source, name);
}

void read_relationship(const json::value& test, const std::string& column, Described& table) {
  const auto nested = items_in(test, "/arguments");
  const json::value& arguments = nested.empty() ? test : nested.front();
  const std::string field =
      boost::trim_copy_if(text_in(arguments, "/field"), boost::is_any_of("\"`"));
  table.references.push_back({{column}, table_in(text_in(arguments, "/to")), {field}});
}

// One that holds for some rows says nothing of the table.
bool is_test(const json::value& test, const std::string& name) {
  const auto is_partial = [&](const char* place) {
    return !text_in(test, '/' + name + place).empty();
  };
  return text_in(test, "") == name || (!items_in(test, '/' + name).empty() &&
                                       !is_partial("/where") && !is_partial("/config/where"));
}

void read_column(const json::value& column, Described& table, bool& has_primary) {
  const std::string name = text_in(column, "/name");
  table.columns.push_back({.name = name, .comment = description_of(column)});
  bool is_unique = false;
  bool is_filled = false;
  for (const char* list : {"/data_tests", "/tests"}) {
    for (const json::value& test : items_in(column, list)) {
      is_unique |= is_test(test, "unique");
      is_filled |= is_test(test, "not_null");
      if (!is_test(test, "relationships")) continue;
      for (const json::value& each : items_in(test, "/relationships"))
        read_relationship(each, name, table);
    }
  }
  // The primary key comes first.
  if (is_unique)
    table.keys.insert(is_filled && !has_primary ? table.keys.begin() : table.keys.end(), {name});
  has_primary |= is_unique && is_filled;
}

Described table_of(const json::value& node) {
  Described table{.name = text_in(node, "/name"),
                  .description = description_of(node),
                  .identifier = text_in(node, "/identifier")};
  bool has_primary = false;
  for (const json::value& column : items_in(node, "/columns"))
    read_column(column, table, has_primary);
  return table;
}

}  // namespace

std::vector<Described> read_dbt_properties(const json::value& properties) {
  std::vector<Described> tables;
  const auto add = [&](const json::value& owner, const char* list, const std::string& source = {}) {
    for (const json::value& node : items_in(owner, list))
      tables.emplace_back(table_of(node)).source = source;
  };
  for (const json::value& source : items_in(properties, "/sources"))
    add(source, "/tables", text_in(source, "/name"));
  add(properties, "/seeds");
  add(properties, "/models");
  std::erase_if(tables, [](const Described& table) { return table.name.empty(); });
  return tables;
}

}  // namespace dovetail::catalog
