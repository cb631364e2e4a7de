#include <charconv>
#include <format>
#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/jobs/queue.h"
#include "daemon/json/objects.h"
#include "joins/export/fields.h"
#include "joins/objects/assemble.h"
#include "joins/objects/joined.h"
#include "joins/objects/naming.h"

namespace dovetail::daemon {
namespace {

using access::ResourceId;
using catalog::DataObject;
using catalog::ObjectView;

joins::DraftSide side_from(const Body& body) {
  body.allow_only({"resource", "alias", "columns"});
  return {resource_from(body, "resource"), body.text("alias", ""), body.texts("columns")};
}

joins::DraftJoin join_from(const Body& body) {
  body.allow_only({"from", "to", "type", "trim", "fold_case", "ignore_leading_zeros"});
  return {side_from(body.object("from")),
          side_from(body.object("to")),
          choice_from<catalog::JoinType>(body.text("type", "inner"), "type"),
          {body.flag("trim", false), body.flag("fold_case", false),
           body.flag("ignore_leading_zeros", false)}};
}

// The graph, with what the body changes of it.
catalog::JoinGraph graph_from(const Body& body, const catalog::JoinGraph& before,
                              const catalog::Gate& gate) {
  const bool is_new = before.members.empty();
  if (!is_new && !body.has("base") && !body.has("base_alias") && !body.has("joins")) return before;
  joins::Draft draft = is_new ? joins::Draft() : joins::draft_of(before);
  if (is_new || body.has("base")) {
    const ResourceId base = resource_from(body, "base");
    if (std::exchange(draft.base, base) != base) draft.base_alias.clear();
  }
  draft.base_alias = body.text("base_alias", draft.base_alias);
  if (body.has("joins")) draft.joins.clear();
  for (const Body& join : body.objects("joins")) draft.joins.push_back(join_from(join));
  return joins::assemble(draft, [&](ResourceId id) { return gate.resource(id); });
}

DataObject changed(DataObject object, const Body& body, const catalog::Gate& gate) {
  body.allow_only({"name", "description", "base", "base_alias", "joins", "fields"});
  if (object.name.empty() || body.has("name")) object.name = body.text("name");
  joins::check_object_name(object.name);
  object.description = description_from(body, object.description);
  object.definition.graph = graph_from(body, object.definition.graph, gate);
  if (body.has("fields")) object.definition.fields.clear();
  for (const Body& field : body.objects("fields")) {
    field.allow_only({"column", "name"});
    object.definition.fields.push_back({field.text("column"), field.text("name", "")});
  }
  return object;
}

Response respond(const Call& call, const ObjectView& view) {
  Response response = respond_with(view, call.gate);
  response.headers.emplace_back("ETag", std::format("\"{}\"", view.object.version));
  return response;
}

Response save(const Call& call, std::optional<ResourceId> id, const DataObject& object) {
  const auto columns_of = [&](ResourceId member) { return call.gate.resource(member).columns; };
  joins::view_fields(object.definition, columns_of);  // Refuses fields that make no sense.
  const ObjectView view = call.gate.objects().save(
      id, object, joins::object_columns(object.definition.graph, columns_of));
  Response response = respond(call, view);
  if (id) return response;
  response.status = Status::created;
  response.headers.emplace_back(
      "Location", std::format("{}/data-objects/{}", api_root, id_text(view.view.resource.id)));
  return response;
}

// Nothing where any version will do.
std::optional<std::uint64_t> expected_version(const Request& request) {
  std::string_view tag = request.header("if-match");
  if (tag.empty() || tag == "*") return std::nullopt;
  if (tag.starts_with('"')) tag.remove_prefix(1);
  std::uint64_t version = 0;  // No object has this one.
  std::from_chars(tag.begin(), tag.end(), version);
  return version;
}

Response list(const Call& call) {
  return respond_with(
      call.gate.resources({.kind = catalog::ResourceKind::data_object}, call.page<ResourceId>()),
      call.gate);
}

Response list_of_member(const Call& call) {
  const ResourceId member = call.gate.resource(call.resource()).resource.id;
  return respond_with(
      call.gate.resources({.kind = catalog::ResourceKind::data_object, .member = member},
                          call.page<ResourceId>()),
      call.gate);
}

Response create(const Call& call) {
  return save(call, {}, changed({}, Body(call.request.body), call.gate));
}

Response show(const Call& call) { return respond(call, call.gate.objects().show(call.resource())); }

Response update(const Call& call) {
  const DataObject object = call.gate.objects().show(call.resource()).object;
  if (call.request.header("if-match").empty()) {
    throw Refusal("send the data object's ETag as If-Match, so that nobody's change is lost",
                  Status::precondition_required);
  }
  if (expected_version(call.request).value_or(object.version) != object.version)
    throw catalog::Outdated();
  return save(call, call.resource(), changed(object, Body(call.request.body), call.gate));
}

Response copy(const Call& call) {
  DataObject object = call.gate.objects().show(call.resource()).object;
  object.name.clear();
  return save(call, {}, changed(std::move(object), Body(call.request.body), call.gate));
}

Response remove(const Call& call) {
  call.gate.objects().remove(call.resource(), expected_version(call.request));
  call.services.queue.wake();
  return {.status = Status::no_content};
}

}  // namespace

std::vector<Route> object_routes() {
  return {
      {"GET",
       "/data-objects",
       "Lists data objects",
       list,
       {.is_list = true, .answer = "ListedResource[]"}},
      {"POST",
       "/data-objects",
       "Assembles a data object",
       create,
       {.body = R"({"name": "NAME", "base": "ID", "joins": [{
 "from": {"resource": "ID", "columns": ["COLUMN"]},
 "to": {"resource": "ID", "columns": ["COLUMN"]}}]})",
        .answer = "DataObject"}},
      {"GET",
       "/data-objects/{id}",
       "Shows a data object with its joins and fields",
       show,
       {.answer = "DataObject"}},
      {"PATCH",
       "/data-objects/{id}",
       "Changes a data object",
       update,
       {.body = R"({"description": "What it is for"})", .answer = "DataObject"}},
      {"DELETE", "/data-objects/{id}", "Deletes a data object", remove},
      {"POST",
       "/data-objects/{id}/copy",
       "Makes a data object with another as its template",
       copy,
       {.body = R"({"name": "NAME"})", .answer = "DataObject"}},
      {"GET",
       "/resources/{id}/data-objects",
       "Lists the data objects that a resource is in",
       list_of_member,
       {.is_list = true, .answer = "ListedResource[]"}},
  };
}

}  // namespace dovetail::daemon
