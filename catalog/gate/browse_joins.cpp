#include "catalog/gate/browse_joins.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>
#include "catalog/gate/browse.h"
#include "catalog/gate/refusals.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;
using Groups = std::map<std::size_t, std::vector<JoinId>>;

// The visible joins, by the place that their first side has among the resources.
Groups groups_of(Sight& sight, std::optional<ResourceId> of,
                 const std::optional<std::string>& source) {
  struct Place {
    std::size_t position = 0;
    bool is_wanted = false;
  };
  std::unordered_map<ResourceId, Place> places;
  const auto note = [&](const access::Target& target) {
    places.try_emplace(target.resource, of ? 0 : places.size(), !source || source == target.source);
  };
  const std::vector<JoinEnds> all = list_join_ends(sight.database, of);
  if (!of)
    visit_visible(sight, [&](const Card& card, access::Level /*level*/) { note(card.target); });
  Groups groups;
  for (const auto& [id, from, to] : all) {
    for (const ResourceId side : {from, to}) {
      if (of && sight.sees(side)) note(sight.target(side));
    }
    if (places.contains(from) && places.contains(to) &&
        (places[from].is_wanted || places[to].is_wanted))
      groups[std::min(places[from].position, places[to].position)].push_back(id);
  }
  return groups;
}

std::vector<JoinView> views_of(Sight& sight, std::span<const JoinId> ids) {
  std::vector<JoinView> views;
  for (const JoinId id : ids) {
    auto join = find_join(sight.database, id);
    if (join && sight.sees(join->from.resource) && sight.sees(join->to.resource))
      views.push_back(view_of(sight, *std::move(join)));
  }
  std::ranges::sort(views, {}, &JoinView::sides);
  return views;
}

}  // namespace

JoinView view_of(Sight& sight, Join join) {
  const NamedSide from = sight.named_side(join.from);
  const NamedSide to = sight.named_side(join.to);
  const auto [first, second] = std::minmax(from, to);
  const JoinId id = id_of({{from.id, from.columns}, {to.id, to.columns}});
  return {id,
          {first, second},
          {{from, to, std::move(join)}, {sight.target(first.id), sight.target(second.id)}}};
}

Page<JoinView> browse_joins(Sight& sight, std::optional<ResourceId> of,
                            const PageRequest<JoinId>& request,
                            const std::optional<std::string>& source) {
  if (of) sight.target(*of);
  Page<JoinView> page;
  bool has_begun = !request.after;
  for (const auto& [position, ids] : groups_of(sight, of, source)) {
    if (!has_begun && !std::ranges::contains(ids, *request.after)) continue;
    for (JoinView& view : views_of(sight, ids)) {
      if (!has_begun) {
        has_begun = view.id == request.after;
      } else if (!fill(page, request.limit, std::move(view))) {
        return page;
      }
    }
  }
  if (!has_begun) throw UnknownCursor();
  return page;
}

std::vector<Join> usable_joins(Sight& sight) {
  struct Place {
    std::size_t position = 0;
    bool has_data = false;
  };
  std::unordered_map<ResourceId, Place> places;
  visit_visible(sight, [&](const Card& card, access::Level level) {
    const bool has_data = level == access::Level::data;
    if (card.target.tagged && (has_data || !card.target.names_are_data))
      places.try_emplace(card.target.resource, places.size(), has_data);
  });
  const auto order_of = [&](const JoinSide& side) {
    return std::tie(places[side.resource].position, side.columns);
  };
  std::map<std::array<std::tuple<std::size_t, std::vector<std::string>>, 2>, Join> by_sides;
  for (Join& join : list_joins(sight.database)) {
    if (!places.contains(join.from.resource) || !places.contains(join.to.resource)) continue;
    const auto [first, second] = std::ranges::minmax(join.from, join.to, {}, order_of);
    Join& usable = by_sides[{order_of(first), order_of(second)}];
    usable = places[first.resource].has_data && places[second.resource].has_data
                 ? std::move(join)
                 : Join{first, second};
  }
  return std::ranges::to<std::vector>(by_sides | std::views::values | std::views::as_rvalue);
}

}  // namespace dovetail::catalog
