#include <boost/json/value_from.hpp>
#include <format>
#include <map>
#include <ranges>
#include "catalog/model/enum_names.h"
#include "catalog/values/yaml.h"
#include "joins/exchange/formats.h"
#include "joins/objects/naming.h"

namespace dovetail::joins {
namespace {

namespace json = boost::json;

// Relationships go by ids, which take fewer characters than names do.
std::string id_for(const std::string& name, UniqueNames& taken) {
  const std::string plain = plain_name(name);
  return taken.claim_like(std::isdigit(plain.front()) != 0 ? '_' + plain : plain);
}

json::object property_of(const Blueprint::Table& table, const Blueprint::Field& field,
                         const std::string& id) {
  constexpr std::array types{"string", "boolean", "integer",   "number", "number",
                             "date",   "time",    "timestamp", "string", "string"};
  constexpr std::array classes{"public", "internal", "confidential", "restricted"};
  json::object property{{"id", id},
                        {"name", field.name},
                        {"logicalType", types.at(std::to_underlying(field.type))},
                        {"physicalType", catalog::name_of(field.type)}};
  if (!field.description.empty()) property["description"] = field.description;
  if (const auto part = std::ranges::find(table.key, field.name); part != table.key.end()) {
    property["primaryKey"] = true;
    property["primaryKeyPosition"] = part - table.key.begin() + 1;
  }
  if (field.is_required) property["required"] = true;
  if (field.is_unique) property["unique"] = true;
  // That no tag was found does not make a column public.
  if (field.sensitivity != catalog::Sensitivity::none)
    property["classification"] = classes.at(std::to_underlying(field.sensitivity));
  if (!field.tags.empty()) property["tags"] = json::value_from(field.tags);
  return property;
}

using References = std::map<std::string, std::string>;  // By the column's name.

json::object object_of(const Blueprint::Table& table, const std::string& id,
                       References& references) {
  json::object object{
      {"id", id},
      {"name", table.name},
      {"logicalType", "object"},
      {"physicalType", table.resource.kind == catalog::ResourceKind::table ? "table" : "view"}};
  if (!table.description.empty()) object["description"] = table.description;
  json::array& properties = object["properties"].emplace_array();
  UniqueNames ids;
  for (const Blueprint::Field& field : table.fields) {
    const std::string own = id_for(field.name, ids);
    references[field.name] = std::format("schema/{}/properties/{}", id, own);
    properties.push_back(property_of(table, field, own));
  }
  return object;
}

json::value side_of(const std::vector<std::string>& columns, const References& references) {
  json::array all;
  for (const std::string& column : columns) all.emplace_back(references.at(column));
  return all.size() == 1 ? all[0] : all;
}

}  // namespace

std::string to_data_contract(const Blueprint& blueprint) {
  json::object contract{{"apiVersion", "v3.1.0"},
                        {"kind", "DataContract"},
                        {"id", "dovetail-" + portable_name(blueprint.name)},
                        {"name", blueprint.name},
                        {"version", "1.0.0"},
                        {"status", "draft"}};
  if (!blueprint.description.empty())
    contract["description"].emplace_object()["purpose"] = blueprint.description;
  json::array& schema = contract["schema"].emplace_array();
  std::vector<References> references(blueprint.tables.size());
  UniqueNames ids;
  for (auto [table, own] : std::views::zip(blueprint.tables, references))
    schema.push_back(object_of(table, id_for(table.name, ids), own));
  for (const Blueprint::Link& link :
       blueprint.links | std::views::filter(&Blueprint::Link::is_foreign_key)) {
    json::value& list =
        schema[link.from].get_object().emplace("relationships", json::array()).first->value();
    list.get_array().push_back({{"type", "foreignKey"},
                                {"from", side_of(link.from_columns, references[link.from])},
                                {"to", side_of(link.to_columns, references[link.to])}});
  }
  return catalog::to_yaml(std::move(contract));
}

}  // namespace dovetail::joins
