#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/json/care.h"

namespace dovetail::daemon {
namespace {

using access::ResourceId;

constexpr std::size_t longest_search = 256;

catalog::ResourceFilter filter_from(const Call& call) {
  if (call.parameter("q").value_or("").size() > longest_search)
    throw Refusal(std::format("q holds at most {} bytes", longest_search));
  catalog::ResourceFilter filter{.kind = call.choice<catalog::ResourceKind>("kind"),
                                 .name = call.text("name"),
                                 .source = call.text("source"),
                                 .folder = call.text("folder"),
                                 .path = call.text("path"),
                                 .tag = call.text("tag"),
                                 .sensitivity = call.choice<catalog::Sensitivity>("sensitivity"),
                                 .text = call.text("q"),
                                 .value = call.text("value")};
  if (const auto sort = call.parameter("sort")) {
    filter.descending = sort->starts_with('-');
    filter.order =
        choice_from<catalog::ResourceOrder>(sort->substr(filter.descending ? 1 : 0), "sort");
  }
  return filter;
}

Response list(const Call& call) {
  return respond_with(call.gate.resources(filter_from(call), call.page<ResourceId>()), call.gate);
}

Response facets(const Call& call) { return respond_with(call.gate.facets(filter_from(call))); }

Response show(const Call& call) { return respond_with(call.gate.resource(call.resource())); }

Response resolve(const Call& call) {
  if (!call.parameter("name")) throw Refusal("name must say what to look for");
  return respond_with(call.gate.resource(
      call.gate.resolve(call.text("name").value(), call.choice<catalog::ResourceKind>("kind"))));
}

Response describe(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"description", "owner", "standing"});
  const auto standing =
      body.has("standing")
          ? std::optional(choice_from<catalog::Standing>(body.text("standing"), "standing"))
          : std::nullopt;
  const bool is_stewardship = standing || body.has("owner");
  const auto description = body.has("description") || !is_stewardship
                               ? std::optional(description_from(body, body.text("description")))
                               : std::nullopt;
  if (is_stewardship)
    call.gate.care().set_stewardship(call.resource(), body.text_if_given("owner"), standing);
  if (description) call.gate.describe(call.resource(), *description);
  return show(call);
}

Response profile(const Call& call) {
  return respond_with(call.gate.profile(call.resource()), call.gate);
}

Response joins(const Call& call) {
  if (call.gate.resource(call.resource()).resource.kind == catalog::ResourceKind::data_object) {
    return respond_with(call.gate.objects().show(call.resource()).joins, call.gate);
  }
  return respond_with(call.gate.joins(call.resource(), call.page<catalog::JoinId>()), call.gate);
}

Response decide_join(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"state"});
  const auto state = choice_from<catalog::ReviewState>(body.text("state"), "state");
  return respond_with(call.gate.decide_join(id_from<catalog::JoinId>(call.id, "join"), state),
                      call.gate);
}

Response search(const Call& call) {
  if (!call.parameter("q") && !call.parameter("value"))
    throw Refusal("q must hold the words to find, or value a value");
  return list(call);
}

Response all_joins(const Call& call) {
  return respond_with(call.gate.joins({}, call.page<catalog::JoinId>(), call.text("source")),
                      call.gate);
}

Response suggestions(const Call& call) {
  return respond_with(call.gate.suggestions(call.limit()), call.gate);
}

}  // namespace

std::vector<Route> resource_routes() {
  return {
      {"GET",
       "/resources",
       "Lists resources by source and name",
       list,
       {.query = "sort=-rows&kind=table&name=NAME&source=SOURCE&folder=NAME&path=NAME&tag=email&"
                 "sensitivity=high",
        .is_list = true,
        .answer = "ListedResource[]"}},
      {"GET",
       "/resources/{id}",
       "Shows a resource with its columns and their tags",
       show,
       {.answer = "ResourceDetails"}},
      {"GET",
       "/resolve",
       "Finds the one resource that goes by a name",
       resolve,
       {.query = "name=NAME&kind=table", .answer = "ResourceDetails"}},
      {"PATCH",
       "/resources/{id}",
       "Sets a resource's description, owner or standing",
       describe,
       {.body = R"({"description": "What it is for"})", .answer = "ResourceDetails"}},
      {"GET",
       "/resources/{id}/profile",
       "Shows what a resource holds",
       profile,
       {.answer = "Profile"}},
      {"GET",
       "/resources/{id}/joins",
       "Lists the joins that a resource is a side of",
       joins,
       {.is_list = true, .answer = "Join[]"}},
      {"GET",
       "/joins",
       "Lists joins by the names of their sides",
       all_joins,
       {.query = "source=SOURCE", .is_list = true, .answer = "Join[]"}},
      {"GET",
       "/suggestions",
       "Ranks the tags and joins that wait for a decision",
       suggestions,
       {.query = "limit=50", .answer = "Suggestion[]"}},
      {"PATCH",
       "/joins/{id}",
       "Accepts or rejects a suggested join",
       decide_join,
       {.body = R"({"state": "accepted"})", .audits_body = true, .answer = "Join"}},
      {"GET",
       "/facets",
       "Counts the resources that pass a filter",
       facets,
       {.query = "q=NAME&kind=table&source=SOURCE&folder=NAME&path=NAME&tag=email&sensitivity=high",
        .answer = "Facets"}},
      {"GET",
       "/search",
       "Finds resources by name, column, description or tag",
       search,
       {.query = "q=NAME&value=1007&sort=size&kind=table&source=SOURCE&folder=NAME&tag=email",
        .is_list = true,
        .answer = "ListedResource[]"}},
  };
}

}  // namespace dovetail::daemon
