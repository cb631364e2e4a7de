#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/json/objects.h"
#include "joins/objects/proposer.h"

namespace dovetail::daemon {
namespace {

using access::ResourceId;

ResourceId visible(const Call& call, std::string_view id) {
  return call.gate.resource(id_from<ResourceId>(id, "resource")).resource.id;
}

Response connect(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"resources"});
  std::vector<ResourceId> wanted;
  for (const std::string& id : body.texts("resources")) wanted.push_back(visible(call, id));
  return respond_with(joins::Proposer(call.gate).connect(wanted));
}

Response paths(const Call& call) {
  const ResourceId from = visible(call, call.id);
  const auto to = call.parameter("to");
  if (!to) throw Refusal("to must hold the id of the other resource");
  return respond_with(joins::Proposer(call.gate).paths(from, visible(call, *to)));
}

}  // namespace

std::vector<Route> connect_routes() {
  return {
      {"POST",
       "/data-objects/connect",
       "Proposes the best joins between some resources",
       connect,
       {.body = R"({"resources": ["ID", "ID"]})", .answer = "JoinGraph"}},
      {"GET",
       "/resources/{id}/paths",
       "Lists the ways from one resource to another",
       paths,
       {.query = "to=ID", .answer = "JoinGraph[]"}},
  };
}

}  // namespace dovetail::daemon
