#pragma once

#include "catalog/gate/gate.h"
#include "catalog/model/ids.h"
#include "daemon/json/writer.h"

// The JSON of the catalog, the same in reports and over HTTP. docs/api.md describes it.
namespace dovetail::daemon {

using catalog::id_text;
using catalog::parse_id;

void write(JsonWriter& json, const catalog::SourceView& view);
void write(JsonWriter& json, const catalog::ListedResource& listed, const catalog::Gate& gate);
void write(JsonWriter& json, const catalog::ResourceView& view);
void write(JsonWriter& json, const catalog::Job& job);

// Throws access::AccessDenied, having written nothing, without access to the data.
void write(JsonWriter& json, const catalog::ProfileView& view, const catalog::Gate& gate);

// Without access to the data of both sides, only the sides, in name order.
void write(JsonWriter& json, const catalog::JoinView& view, const catalog::Gate& gate);

void write(JsonWriter& json, const catalog::ObjectJoinView& view, const catalog::Gate& gate);

// These add members to the object that is being written.
void write_members(JsonWriter& json, const catalog::ResourceView& view);
void write_reference(JsonWriter& json, const catalog::Resource& resource);
void write_skipped(JsonWriter& json, std::span<const catalog::Skipped> skipped);

// A list that is always whole.
template <class Item, class... Context>
void write(JsonWriter& json, const std::vector<Item>& items, const Context&... context) {
  json.object([&] {
    json.key("items").array(items, [&](const Item& item) { write(json, item, context...); });
    json.member("next", JsonWriter::Raw{"null"});
  });
}

// The cursor of the next page is the id of this one's last item.
template <class Item, class... Context>
void write(JsonWriter& json, const catalog::Page<Item>& page, const Context&... context) {
  json.object([&] {
    json.key("items").array(page.items, [&](const Item& item) { write(json, item, context...); });
    json.member("next", page.more ? std::optional(id_text(page.items.back().id)) : std::nullopt);
  });
}

void write(JsonWriter& json, const catalog::Suggestion& suggestion, const catalog::Gate& gate);
void write_members(JsonWriter& json, const catalog::ColumnTag& tag);

// As a number or a truth value where JSON has one for it, and else as text.
void write_cell(JsonWriter& json, catalog::ColumnType type, std::optional<std::string_view> value);

}  // namespace dovetail::daemon
