#include <boost/algorithm/string/predicate.hpp>
#include "daemon/http/asking.h"
#include "daemon/http/routes.h"
#include "daemon/http/services.h"
#include "daemon/jobs/queue.h"
#include "daemon/jobs/workshop.h"
#include "daemon/json/shapes.h"
#include "joins/shaping/refresh.h"

namespace dovetail::daemon {
namespace {

using access::ResourceId;
using catalog::Derived;

constexpr std::size_t most_inputs = 200;

catalog::DerivationInput input_from(const Body& body) {
  body.allow_only({"resource", "columns", "filter"});
  return {resource_from(body, "resource"), {body.texts("columns"), body.text("filter", "")}};
}

Derived changed(const Call& call, Derived derived) {
  const Body body(call.request.body);
  body.allow_only({"name", "schema", "inputs", "query", "stored", "watermark"});
  catalog::Derivation& definition = derived.definition;
  if (body.has("inputs")) definition.inputs.clear();
  for (const Body& input : body.objects("inputs")) definition.inputs.push_back(input_from(input));
  if (definition.inputs.empty() || definition.inputs.size() > most_inputs)
    throw Refusal("inputs must name 1 to 200 resources");
  if (body.has("query")) definition.query = query_from(body.object("query"));
  definition.is_stored = body.flag("stored", definition.is_stored);
  definition.watermark = body.text("watermark", definition.watermark);
  derived.name = friendly_name(body.text("name", derived.name));

  const Schemas& schemas = call.services.workshop.schemas;
  derived.schema = body.text("schema", derived.schema);
  if (derived.schema.empty())
    derived.schema = call.gate.shapes().default_schema(definition.inputs[0].resource);
  derived.schema = friendly_name(derived.schema.empty() ? schemas.working : derived.schema);
  if (derived.schema.contains('.')) throw Refusal("a schema's name has no point in it");
  derived.is_valid = boost::iequals(derived.schema, schemas.valid);
  return derived;
}

// Its profile, and so an extract's rows, follow in a job.
Response save(const Call& call, std::optional<ResourceId> id, Derived derived) {
  const auto recipe = call.gate.shapes().recipe(joins::input_ids(derived.definition));
  joins::Datasets datasets(call.gate.reveal(recipe));
  datasets.settle(derived.definition);
  const std::vector<catalog::Dataset> inputs = datasets.inputs_of(derived.definition);
  joins::check_watermark(derived.definition, inputs);
  const catalog::Dataset result = compile(derived.definition.query, appended(inputs)).dataset();
  const ResourceId saved = call.gate.shapes().save(id, std::move(derived), result.columns);
  const catalog::Job job =
      call.gate.request({.type = catalog::JobType::profile, .resource = saved});
  call.services.queue.wake();
  return respond_object(
      [&](JsonWriter& json) {
        write_members(json, call.gate.resource(saved));
        write(json.key("job"), job);
      },
      id ? Status::ok : Status::created);
}

Response create(const Call& call) { return save(call, {}, changed(call, {})); }
Response show(const Call& call) { return respond_with(call.gate.shapes().show(call.resource())); }
Response update(const Call& call) {
  return save(call, call.resource(), changed(call, call.gate.shapes().show(call.resource())));
}

Response remove(const Call& call) {
  call.gate.shapes().remove(call.resource());
  std::filesystem::remove_all(call.services.workshop.scratch.copies_folder(call.resource()));
  call.services.queue.wake();
  return {.status = Status::no_content};
}

Response list_published(const Call& call) {
  return respond_with(call.gate.shapes().publications());
}

Response publish(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"name"});
  const catalog::Publication publication{friendly_name(body.text("name")), call.resource()};
  call.gate.shapes().publish(publication);
  return respond_with(publication);
}

Response unpublish(const Call& call) {
  call.gate.shapes().publish({"", call.resource()});
  return {.status = Status::no_content};
}

}  // namespace

std::vector<Route> shape_routes() {
  return {
      {"POST",
       "/views",
       "Saves a view, an extract, an aggregate table or a union",
       create,
       {.body =
            R"({"name": "NAME", "inputs": [{"resource": "ID"}], "query": {"filter": "COLUMN > 5"}})",
        .answer = "SavedView"}},
      {"GET", "/views/{id}", "Shows its definition", show, {.answer = "ViewDefinition"}},
      {"PATCH",
       "/views/{id}",
       "Changes it",
       update,
       {.body = R"({"query": {"columns": ["COLUMN"]}})", .answer = "SavedView"}},
      {"DELETE", "/views/{id}", "Deletes it", remove},
      {"GET",
       "/published",
       "Lists the published names",
       list_published,
       {.answer = "Publication[]"}},
      {"PUT",
       "/resources/{id}/published",
       "Publishes a resource under a name, or renames it there",
       publish,
       {.body = R"({"name": "NAME"})", .answer = "Publication"}},
      {"DELETE", "/resources/{id}/published", "Takes its published name back", unpublish},
  };
}

}  // namespace dovetail::daemon
