#include <algorithm>
#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/json/objects.h"
#include "joins/objects/connect.h"

namespace dovetail::daemon {
namespace {

using access::ResourceId;

// Proposes from what the caller may know. Of a join whose figures are closed to them, that is its
// sides alone, so that the proposal betrays no more.
class Proposer {
 public:
  explicit Proposer(const catalog::Gate& gate) : gate_(gate) {
    for (const catalog::JoinView& view : gate.joins().items) {
      const auto& [first, second] = view.sides;
      const catalog::JoinFacts* facts = gate.peek(view.facts);
      joins_.push_back(facts != nullptr
                           ? facts->join
                           : catalog::Join{{first.id, first.columns}, {second.id, second.columns}});
    }
  }

  [[nodiscard]] joins::JoinMap map() const {
    return {joins_, [this](const catalog::JoinSide& side) { return has_nulls(side); },
            [this](ResourceId id) { return gate_.resource(id).resource.name; }};
  }

  [[nodiscard]] catalog::JoinGraph assembled(const joins::Draft& draft) const {
    return joins::assemble(draft, [this](ResourceId id) { return gate_.resource(id); });
  }

 private:
  [[nodiscard]] bool has_nulls(const catalog::JoinSide& side) const {
    const catalog::ProfileView view = gate_.profile(side.resource);
    const auto* tagged = gate_.peek(view.profile);
    return tagged == nullptr || !*tagged ||
           std::ranges::any_of((*tagged)->profile.columns, [&](const auto& column) {
             return column.nulls > 0 && std::ranges::contains(side.columns, column.name);
           });
  }

  const catalog::Gate& gate_;
  std::vector<catalog::Join> joins_;
};

ResourceId visible(const Call& call, std::string_view id) {
  return call.gate.resource(id_from<ResourceId>(id, "resource")).resource.id;
}

Response connect(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"resources"});
  std::vector<ResourceId> wanted;
  for (const std::string& id : body.texts("resources")) wanted.push_back(visible(call, id));
  const Proposer proposer(call.gate);
  return respond_with(proposer.assembled(joins::connect(proposer.map(), wanted)));
}

Response paths(const Call& call) {
  const ResourceId from = visible(call, call.id);
  const auto to = call.parameter("to");
  if (!to) throw Refusal("to must hold the id of the other resource");
  const Proposer proposer(call.gate);
  std::vector<catalog::JoinGraph> graphs;
  for (const joins::Draft& draft : find_paths(proposer.map(), from, visible(call, *to)))
    graphs.push_back(proposer.assembled(draft));
  return respond_with(graphs);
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
