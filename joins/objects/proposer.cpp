#include "joins/objects/proposer.h"

#include <algorithm>
#include <ranges>

namespace dovetail::joins {

using access::ResourceId;

Proposer::Proposer(const catalog::Gate& gate) : gate_(gate), joins_(gate.usable_joins()) {}

catalog::JoinGraph Proposer::connect(std::span<const ResourceId> wanted) const {
  check_usable(wanted);
  return assembled(joins::connect(map(), wanted));
}

std::vector<catalog::JoinGraph> Proposer::paths(ResourceId from, ResourceId to) const {
  check_usable(std::array{from, to});
  std::vector<catalog::JoinGraph> graphs;
  for (const Draft& draft : find_paths(map(), from, to)) graphs.push_back(assembled(draft));
  return graphs;
}

// Says why, where else it would only seem that no join leads there.
void Proposer::check_usable(std::span<const ResourceId> ends) const {
  for (const ResourceId id : ends | std::views::take(max_object_joins))
    std::ignore = assembled({.base = id});
}

JoinMap Proposer::map() const {
  return {joins_, [this](const catalog::JoinSide& side) { return has_nulls(side); },
          [this](ResourceId id) { return gate_.resource(id).resource.name; }};
}

catalog::JoinGraph Proposer::assembled(const Draft& draft) const {
  return assemble(draft, [this](ResourceId id) { return gate_.resource(id); });
}

bool Proposer::has_nulls(const catalog::JoinSide& side) const {
  const catalog::ProfileView view = gate_.profile(side.resource);
  const auto* tagged = gate_.peek(view.profile);
  return tagged == nullptr || !*tagged ||
         std::ranges::any_of((*tagged)->profile.columns, [&](const auto& column) {
           return column.nulls > 0 && std::ranges::contains(side.columns, column.name);
         });
}

}  // namespace dovetail::joins
