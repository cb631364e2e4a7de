#include "daemon/json/shapes.h"

#include <ranges>
#include "catalog/model/ids.h"

namespace dovetail::daemon {

using catalog::id_text;

void write(JsonWriter& json, const catalog::Query& query) {
  json.object([&] {
    for (const auto& [name, items] : {std::pair("columns", &query.columns),
                                      {"group_by", &query.group_by},
                                      {"measures", &query.measures},
                                      {"order_by", &query.order_by}}) {
      if (!items->empty()) json.key(name).array(*items);
    }
    if (!query.filter.empty()) json.member("filter", query.filter);
    if (!query.having.empty()) json.member("having", query.having);
    if (query.distinct) json.member("distinct", true);
    if (query.limit != 0) json.member("limit", query.limit);
  });
}

void write(JsonWriter& json, const catalog::SavedFilter& filter) {
  json.object([&] {
    json.member("id", id_text(filter.id));
    json.member("name", filter.name);
    json.member("owner", filter.owner);
    json.member("public", filter.is_public);
    write(json.key("query"), filter.query);
  });
}

void write(JsonWriter& json, const catalog::Derived& derived) {
  json.object([&] {
    json.member("schema", derived.schema);
    json.member("name", derived.name);
    json.key("inputs").objects(derived.definition.inputs,
                               [&](const catalog::DerivationInput& input) {
                                 json.member("resource", id_text(input.resource));
                                 json.key("columns").array(input.selection.columns);
                                 json.member("filter", input.selection.filter);
                               });
    write(json.key("query"), derived.definition.query);
    json.member("stored", derived.definition.is_stored);
    json.member("watermark", derived.definition.watermark);
  });
}

void write(JsonWriter& json, const catalog::Publication& publication) {
  json.object([&] {
    json.member("name", publication.name);
    json.member("resource", id_text(publication.resource));
  });
}

void write(JsonWriter& json, const catalog::Dimension& dimension) {
  json.object([&] {
    json.member("id", id_text(dimension.id));
    json.member("name", dimension.name);
    json.member("resource", id_text(dimension.resource));
    json.member("inherits", dimension.inherits);
    json.member("members", dimension.size);
    if (!dimension.hierarchies.empty())
      json.key("hierarchies")
          .array(dimension.hierarchies | std::views::transform(&catalog::Hierarchy::name));
  });
}

}  // namespace dovetail::daemon
