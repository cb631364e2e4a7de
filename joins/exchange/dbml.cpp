#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <format>
#include "catalog/model/enum_names.h"
#include "joins/exchange/formats.h"

namespace dovetail::joins {
namespace {

std::string in_quotes(std::string_view text, char quote = '"') {
  std::string result(1, quote);
  for (const char c : text) {
    if (c == quote || c == '\\' || c == '\n' || c == '\r') result += '\\';
    result += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  return result + quote;
}

std::string list_of(const std::vector<std::string>& columns) {
  std::vector<std::string> names = columns;
  for (std::string& name : names) name = in_quotes(name);
  return names.size() == 1 ? names[0] : '(' + boost::join(names, ", ") + ')';
}

std::string settings_of(const Blueprint::Table& table, const Blueprint::Field& field) {
  std::vector<std::string> settings;
  const bool is_key = table.key == std::vector{field.name};
  if (is_key) settings.emplace_back("pk");
  if (field.is_unique && !is_key) settings.emplace_back("unique");
  if (field.is_required && !is_key) settings.emplace_back("not null");
  std::string note = field.description;
  for (const std::string& tag : field.tags) note += (note.empty() ? "#" : " #") + tag;
  if (!note.empty()) settings.push_back("note: " + in_quotes(note, '\''));
  return settings.empty() ? "" : " [" + boost::join(settings, ", ") + ']';
}

std::string table_of(const Blueprint::Table& table) {
  std::string text = "Table " + in_quotes(table.name) + " {\n";
  for (const Blueprint::Field& field : table.fields)
    text += std::format("  {} {}{}\n", in_quotes(field.name), catalog::name_of(field.type),
                        settings_of(table, field));
  if (table.key.size() > 1) text += "  indexes {\n    " + list_of(table.key) + " [pk]\n  }\n";
  if (!table.description.empty()) text += "  Note: " + in_quotes(table.description, '\'') + '\n';
  return text + "}\n\n";
}

}  // namespace

std::string to_dbml(const Blueprint& blueprint) {
  std::string text;
  for (const Blueprint::Table& table : blueprint.tables) text += table_of(table);
  for (const Blueprint::Link& link : blueprint.links) {
    // DBML refuses it.
    if (link.from == link.to && std::ranges::is_permutation(link.from_columns, link.to_columns))
      continue;
    const char* relation = !link.is_foreign_key ? "<>" : link.is_one_to_one ? "-" : ">";
    std::string from =
        in_quotes(blueprint.tables[link.from].name) + '.' + list_of(link.from_columns);
    std::string to = in_quotes(blueprint.tables[link.to].name) + '.' + list_of(link.to_columns);
    if (link.is_one_to_one) std::swap(from, to);  // There the second is the child.
    text += std::format("Ref: {} {} {}\n", from, relation, to);
  }
  return text;
}

}  // namespace dovetail::joins
