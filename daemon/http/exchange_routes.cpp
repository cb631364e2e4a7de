#include "catalog/query/engine.h"
#include "catalog/values/yaml.h"
#include "daemon/http/call.h"
#include "daemon/http/download.h"
#include "daemon/http/routes.h"
#include "daemon/http/tagging.h"
#include "daemon/json/curation.h"
#include "daemon/mcp/endpoint.h"
#include "joins/exchange/formats.h"
#include "joins/export/fields.h"
#include "joins/objects/naming.h"

namespace dovetail::daemon {
namespace {

BOOST_DEFINE_FIXED_ENUM_CLASS(Format, std::uint8_t, mermaid, dbml, dbt, datapackage, odcs)

constexpr const char* plain_text = "text/plain; charset=utf-8";
constexpr const char* yaml = "application/yaml; charset=utf-8";

Response file_of(const char* content_type, const std::string& name, std::string content) {
  Response response = attachment(content_type, name);
  response.body = std::move(content);
  return response;
}

Response dbt_model(const Call& call, access::ResourceId id, const joins::Blueprint& members) {
  const catalog::ObjectView view = call.gate.objects().show(id);
  const catalog::JoinGraph& graph = view.object.definition.graph;
  const auto guarded = call.gate.objects().members(graph);
  const catalog::Tables& tables = call.gate.reveal(guarded);

  const auto dialect = call.choice<catalog::SqlDialect>("dialect").value_or(dialect_for(tables));
  return file_of(
      plain_text, joins::plain_name(members.name) + ".sql",
      joins::to_dbt_model(members, {graph, tables}, columns_of(joins::view_fields(view)), dialect));
}

Response describe(const Call& call) {
  const auto id = call.resource_parameter();
  if (id && call.parameter("source")) throw Refusal("give source or resource, and not both");
  const Format format = call.choice<Format>("format").value_or(Format::mermaid);
  const joins::Blueprint blueprint =
      id ? joins::blueprint_of_resource(call.gate, *id)
         : joins::blueprint_of_source(call.gate, call.text("source"));
  const std::string name = joins::plain_name(blueprint.name);
  switch (format) {
    case Format::mermaid:
      return file_of(plain_text, name + ".mmd", to_mermaid(blueprint));
    case Format::dbml:
      return file_of(plain_text, name + ".dbml", to_dbml(blueprint));
    case Format::datapackage:
      return file_of("application/json", "datapackage.json", to_data_package(blueprint));
    case Format::odcs:
      return file_of(yaml, name + ".odcs.yaml", to_data_contract(blueprint));
    case Format::dbt:
      break;
  }
  if (id && call.gate.resource(*id).resource.kind == catalog::ResourceKind::data_object)
    return dbt_model(call, *id, blueprint);
  return file_of(yaml, name + ".yml", to_dbt_sources(blueprint));
}

Response curation(const Call& call) {
  return file_of(yaml, "curation.yaml", catalog::to_yaml(curation_of(call.gate, tagging(call))));
}

Response assist(const Call& call) { return answer_mcp(call.request, call.gate); }

}  // namespace

std::vector<Route> exchange_routes() {
  return {
      {"GET",
       "/export",
       "Describes a source or a resource for another tool",
       describe,
       {.query = "format=dbml&source=SOURCE&resource=ID&dialect=trino"}},
      {"GET", "/curation", "Gives what people wrote, as YAML", curation},
      {"POST",
       "/mcp",
       "Answers an assistant in the Model Context Protocol",
       assist,
       {.body = R"({"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                   "params": {"name": "describe", "arguments": {"resource": "ID"}}})"}},
  };
}

}  // namespace dovetail::daemon
