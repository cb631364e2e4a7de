#include "daemon/json/accounts.h"

namespace dovetail::daemon {
namespace {

// Each is an object with one member.
using Items = std::vector<std::pair<const char*, std::string>>;

Items items_of(const access::Places& places) {
  Items items;
  for (const std::string& source : places.sources) items.emplace_back("source", source);
  for (const std::string& folder : places.folders) items.emplace_back("folder", folder);
  for (const access::ResourceId id : places.resources) items.emplace_back("resource", id_text(id));
  return items;
}

Items items_of(const access::Denials& denials) {
  Items items = items_of(denials.places);
  for (const std::string& tag : denials.tags) items.emplace_back("tag", tag);
  if (denials.sensitivity)
    items.emplace_back("sensitivity", catalog::name_of(*denials.sensitivity));
  return items;
}

void write_items(JsonWriter& json, const Items& items) {
  json.objects(items, [&](const auto& item) { json.member(item.first, item.second); });
}

void write_members(JsonWriter& json, const catalog::Token& token) {
  json.member("id", id_text(token.id));
  json.member("user", token.user);
  json.member("label", token.label);
  json.member("session", token.is_session);
  json.member("created_at", token.created_at);
  json.member("expires_at", token.expires_at);
}

void write_members(JsonWriter& json, const access::Decision& decision) {
  json.member("access", decision.level);
  json.member("kind", decision.kind);
  json.member("reason", decision.reason);
}

}  // namespace

void write(JsonWriter& json, const access::Role& role) {
  json.object([&] {
    json.member("name", role.name);
    json.member("kind", role.kind);
    json.member("read_level", role.read_level);
    if (role.scope) write_items(json.key("scope"), items_of(*role.scope));
    write_items(json.key("data"), items_of(role.data));
    write_items(json.key("write"), items_of(access::Places{role.write}));
    write_items(json.key("deny"), items_of(role.deny));
    if (!role.tag_domains.empty()) json.key("tag_domains").array(role.tag_domains);
    if (role.valid_only) json.member("valid_only", true);
  });
}

void write_members(JsonWriter& json, const catalog::User& user) {
  json.member("name", user.name);
  json.key("roles").array(user.roles);
  json.member("native_identity", user.native_identity);
  json.member("disabled", user.disabled);
  json.member("has_password", user.has_password);
}

void write(JsonWriter& json, const catalog::User& user) {
  json.object([&] { write_members(json, user); });
}

void write(JsonWriter& json, const catalog::Token& token) {
  json.object([&] { write_members(json, token); });
}

void write(JsonWriter& json, const catalog::IssuedToken& issued) {
  json.object([&] {
    write_members(json, issued.token);
    json.member("token", issued.secret);
  });
}

void write(JsonWriter& json, const catalog::VirtualFolder& folder) {
  json.object([&] {
    json.member("name", folder.name);
    json.member("source", folder.source);
    json.member("parent", folder.parent.empty() ? folder.source : folder.parent);
    json.key("include").array(folder.include);
    json.key("exclude").array(folder.exclude);
  });
}

void write(JsonWriter& json, const catalog::AccessRequest& request) {
  json.object([&] {
    json.member("id", id_text(request.id));
    json.member("user", request.user);
    json.member("resource", id_text(request.resource));
    json.member("resource_name", request.resource_name);
    json.member("reason", request.reason);
    json.member("state", request.state);
    json.member("decided_by", request.decided_by);
    json.member("created_at", request.created_at);
  });
}

void write(JsonWriter& json, const catalog::AuditEntry& entry) {
  json.object([&] {
    json.member("id", id_text(entry.id));
    json.member("time", entry.time);
    json.member("kind", entry.kind);
    json.member("user", entry.user);
    json.member("action", entry.action);
    json.member("detail", entry.detail);
  });
}

void write(JsonWriter& json, const catalog::Explanation& explanation) {
  const auto write_part = [&](const catalog::Explanation::Part& part) {
    json.member("name", part.name);
    write_members(json, part.decision);
  };
  json.object([&] {
    write_members(json, explanation.decision);
    json.key("roles").objects(explanation.roles, write_part);
    json.key("members").objects(explanation.members, write_part);
  });
}

}  // namespace dovetail::daemon
