#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/http/tagging.h"
#include "daemon/json/accounts.h"

namespace dovetail::daemon {
namespace {

using access::Places;
using access::Role;
using catalog::RequestState;

Places places_from(const std::vector<Body>& items,
                   std::initializer_list<std::string_view> allowed) {
  Places places;
  for (const Body& item : items) {
    item.allow_only(allowed);
    // Two could be meant as "this folder of that source", and would open the whole source.
    if (std::ranges::count_if(allowed, [&](std::string_view name) { return item.has(name); }) != 1)
      throw Refusal("each item of scope, data, write and deny names one thing");
    if (item.has("source")) places.sources.push_back(item.text("source"));
    if (item.has("folder")) places.folders.push_back(item.text("folder"));
    if (item.has("resource")) places.resources.push_back(resource_from(item, "resource"));
  }
  return places;
}

access::Denials denials_from(const std::vector<Body>& items,
                             std::span<const catalog::TagEntry> tags) {
  access::Denials denials{
      places_from(items, {"source", "folder", "resource", "tag", "sensitivity"})};
  for (const Body& item : items) {
    if (item.has("tag") && !std::ranges::contains(tags, denials.tags.emplace_back(item.text("tag")),
                                                  &catalog::TagEntry::name)) {
      throw Refusal("there is no tag called " + item.text("tag"));
    }
    if (!item.has("sensitivity")) continue;
    const auto sensitivity =
        choice_from<access::Sensitivity>(item.text("sensitivity"), "sensitivity");
    denials.sensitivity = std::min(sensitivity, denials.sensitivity.value_or(sensitivity));
  }
  return denials;
}

Response save_role(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"name", "kind", "read_level", "scope", "data", "write", "deny", "tag_domains",
                   "valid_only"});
  Role role{.name = name_from(call, body),
            .kind = choice_from<access::RoleKind>(body.text("kind", "guest"), "kind"),
            .read_level = choice_from<access::ReadLevel>(
                boost::to_upper_copy(body.text("read_level", "NATIVE")), "read_level"),
            .data = places_from(body.objects("data"), {"source", "folder", "resource"}),
            .write = places_from(body.objects("write"), {"source"}).sources,
            .deny = denials_from(body.objects("deny"), tagging(call).tags()),
            .tag_domains = body.texts("tag_domains"),
            .valid_only = body.flag("valid_only", false)};
  for (const std::string& domain : role.tag_domains) {
    if (!std::ranges::contains(tagging(call).domains(), domain, &catalog::TagDomain::name))
      throw Refusal("there is no domain called " + domain);
  }
  if (body.has("scope")) role.scope = places_from(body.objects("scope"), {"source", "folder"});
  const Role saved = call.gate.rules().save_role(std::move(role), call.id.empty());
  return call.id.empty() ? respond_created(saved) : respond_with(saved);
}

Response list_roles(const Call& call) { return respond_with(call.gate.rules().roles()); }

Response show_role(const Call& call) {
  return respond_with(call.gate.rules().role(std::string(call.id)));
}

Response delete_role(const Call& call) {
  call.gate.rules().delete_role(std::string(call.id));
  return {.status = Status::no_content};
}

Response list_folders(const Call& call) { return respond_with(call.gate.rules().folders()); }

Response save_folder(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"name", "source", "parent", "include", "exclude"});
  const auto saved = call.gate.rules().save_folder(
      {name_from(call, body), body.text("source"), body.text("parent", ""), body.texts("include"),
       body.texts("exclude")},
      call.id.empty());
  return call.id.empty() ? respond_created(saved) : respond_with(saved);
}

Response delete_folder(const Call& call) {
  call.gate.rules().delete_folder(std::string(call.id));
  return {.status = Status::no_content};
}

Response list_requests(const Call& call) {
  return respond_with(call.gate.rules().requests(call.choice<RequestState>("state")));
}

Response request_access(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"resource", "reason"});
  return respond_created(
      call.gate.rules().request_access(resource_from(body, "resource"), body.text("reason")));
}

Response decide_request(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"state"});
  return respond_with(
      call.gate.rules().decide_request(id_from<catalog::RequestId>(call.id, "request"),
                                       choice_from<RequestState>(body.text("state"), "state")));
}

Response explain(const Call& call) {
  if (!call.parameter("user")) throw Refusal("user must hold the name of a user");
  return respond_with(call.gate.rules().explain(*call.text("user"), call.resource()));
}

Response audit(const Call& call) {
  return respond_with(call.gate.rules().audit(call.choice<catalog::AuditKind>("kind"),
                                              call.text("user"), call.page<catalog::AuditId>()));
}

}  // namespace

std::vector<Route> rule_routes() {
  return {
      {"GET", "/roles", "Lists the roles", list_roles, {.answer = "Role[]"}},
      {"POST",
       "/roles",
       "Adds a role",
       save_role,
       {.body = R"({"name": "NAME", "kind": "analyst", "data": [{"resource": "ID"}]})",
        .audits_body = true,
        .answer = "Role"}},
      {"GET", "/roles/{id}", "Shows a role, by name", show_role, {.answer = "Role"}},
      {"PUT",
       "/roles/{id}",
       "Replaces a role",
       save_role,
       {.body = R"({"read_level": "METADATA", "deny": [{"tag": "email"}]})", .audits_body = true}},
      {"DELETE", "/roles/{id}", "Deletes a role that nobody has", delete_role},
      {"GET", "/folders", "Lists the virtual folders", list_folders, {.answer = "Folder[]"}},
      {"POST",
       "/folders",
       "Adds a virtual folder",
       save_folder,
       {.body = R"({"name": "NAME", "source": "SOURCE", "include": ["sales/**"]})",
        .audits_body = true}},
      {"PUT",
       "/folders/{id}",
       "Replaces a virtual folder, by name",
       save_folder,
       {.body = R"({"source": "SOURCE", "include": ["sales/**"]})", .audits_body = true}},
      {"DELETE", "/folders/{id}", "Deletes a virtual folder that no role names", delete_folder},
      {"GET",
       "/access-requests",
       "Lists one's own requests, and those to decide",
       list_requests,
       {.query = "state=pending", .answer = "AccessRequest[]"}},
      {"POST",
       "/access-requests",
       "Asks for access to a resource's data",
       request_access,
       {.body = R"({"resource": "ID", "reason": "For the yearly report"})",
        .answer = "AccessRequest"}},
      {"PATCH",
       "/access-requests/{id}",
       "Grants or declines a request",
       decide_request,
       {.body = R"({"state": "declined"})"}},
      {"GET",
       "/resources/{id}/explain",
       "Says why a user may or may not see it",
       explain,
       {.query = "user=USER"}},
      {"GET",
       "/audit",
       "Lists changes, denials and reads of rows",
       audit,
       {.query = "kind=denial&user=USER", .is_list = true, .answer = "AuditEntry[]"}},
  };
}

}  // namespace dovetail::daemon
