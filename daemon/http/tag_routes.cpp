#include "daemon/http/routes.h"
#include "daemon/http/tagging.h"
#include "daemon/json/care.h"
#include "profiler/tags/definitions.h"

namespace dovetail::daemon {
namespace {

constexpr std::uint64_t default_max_length = 1000;

catalog::BuiltInTags describe(const profiler::TagSet& set) {
  catalog::BuiltInTags described{.domains = set.domains};
  for (const profiler::TagDefinition& tag : set.tags)
    described.tags.push_back({tag.name, tag.domain, tag.description, tag.sensitivity});
  return described;
}

std::vector<catalog::TagDecision> decisions_from(const Body& body) {
  std::vector<catalog::TagDecision> decisions;
  for (const Body& tag : body.objects("tags")) {
    tag.allow_only({"name", "state"});
    decisions.push_back({tag.text("name"), choice_from<catalog::ReviewState>(
                                               tag.text("state", "accepted"), "state")});
  }
  return decisions;
}

Response annotate(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"column", "description", "tags"});
  tagging(call).annotate(
      call.resource(), body.text("column"),
      body.has("description") ? std::optional(description_from(body, "")) : std::nullopt,
      decisions_from(body));
  return respond_with(call.gate.resource(call.resource()));
}

Response tag_resource(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"tags"});
  tagging(call).annotate(call.resource(), std::nullopt, std::nullopt, decisions_from(body));
  return respond_with(call.gate.resource(call.resource()));
}

Response list_tags(const Call& call) { return respond_with(tagging(call).tags()); }

Response save_tag(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"name", "domain", "description", "sensitivity", "kind", "pattern", "min_length",
                   "max_length", "words"});
  const auto saved = tagging(call).save_tag(
      {.name = name_from(call, body),
       .domain = body.text("domain"),
       .description = description_from(body, ""),
       .sensitivity =
           choice_from<catalog::Sensitivity>(body.text("sensitivity", "none"), "sensitivity"),
       .kind = choice_from<catalog::TagKind>(body.text("kind", body.has("pattern") ? "regex"
                                                               : body.has("words") ? "dictionary"
                                                                                   : "value"),
                                             "kind"),
       .pattern = body.text("pattern", ""),
       .min_length = body.has("min_length") ? body.number("min_length") : 1,
       .max_length = body.has("max_length") ? body.number("max_length") : default_max_length,
       .words = body.texts("words")},
      call.id.empty());
  return call.id.empty() ? respond_created(saved) : respond_with(saved);
}

Response delete_tag(const Call& call) {
  tagging(call).delete_tag(std::string(call.id));
  return {.status = Status::no_content};
}

Response list_domains(const Call& call) { return respond_with(tagging(call).domains()); }

Response save_domain(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"name", "description"});
  const auto saved = tagging(call).save_domain({name_from(call, body), description_from(body, "")},
                                               call.id.empty());
  return call.id.empty() ? respond_created(saved) : respond_with(saved);
}

Response delete_domain(const Call& call) {
  tagging(call).delete_domain(std::string(call.id));
  return {.status = Status::no_content};
}

}  // namespace

catalog::TagGate tagging(const Call& call) {
  static const catalog::BuiltInTags built_in = describe(profiler::built_in_tags());
  return call.gate.tagging(built_in);
}

std::vector<Route> tag_routes() {
  return {
      {"PATCH",
       "/resources/{id}/columns",
       "Describes or tags a column",
       annotate,
       {.body = R"({"column": "COLUMN", "tags": [{"name": "url", "state": "accepted"}]})",
        .answer = "ResourceDetails"}},
      {"PATCH",
       "/resources/{id}/tags",
       "Tags a resource",
       tag_resource,
       {.body = R"({"tags": [{"name": "url", "state": "accepted"}]})"}},
      {"GET", "/tags", "Lists the tags", list_tags, {.answer = "Tag[]"}},
      {"POST",
       "/tags",
       "Defines a tag",
       save_tag,
       {.body = R"({"name": "NAME", "domain": "technical", "pattern": "SKU-[0-9]+"})"}},
      {"PUT",
       "/tags/{id}",
       "Replaces a tag, by name",
       save_tag,
       {.body = R"({"domain": "technical", "words": ["red", "green", "blue"]})"}},
      {"DELETE", "/tags/{id}", "Deletes a tag that no role denies", delete_tag},
      {"GET", "/tag-domains", "Lists the domains of tags", list_domains, {.answer = "TagDomain[]"}},
      {"POST",
       "/tag-domains",
       "Adds a domain",
       save_domain,
       {.body = R"({"name": "NAME", "description": "What we sell"})"}},
      {"PUT",
       "/tag-domains/{id}",
       "Replaces a domain, by name",
       save_domain,
       {.body = R"({"description": "What we sell"})"}},
      {"DELETE", "/tag-domains/{id}", "Deletes a domain that has no tags", delete_domain},
  };
}

}  // namespace dovetail::daemon
