#include "catalog/gate/object_gate.h"

#include "catalog/gate/sight.h"
#include "catalog/model/failure.h"
#include "catalog/model/ids.h"
#include "catalog/store/objects.h"
#include "catalog/store/recipes.h"
#include "catalog/store/resources.h"

namespace dovetail::catalog {
namespace {

using access::Level;
using access::ResourceId;
using access::RoleKind;

DataObject visible_object(Sight& sight, ResourceId id) {
  if (sight.resource(id).kind != ResourceKind::data_object)
    throw Invalid(sight.resource(id).name + " is not a data object");
  return find_object(sight.database, id).value();
}

Join turned_round(Join join) {
  std::swap(join.from, join.to);
  JoinStats& stats = join.stats;
  std::swap(stats.overlap.from, stats.overlap.to);
  stats.orphans.reset();
  std::swap(stats.row_overlap.from, stats.row_overlap.to);
  if (stats.cardinality == Cardinality::many_one) {
    stats.cardinality = Cardinality::one_many;
  } else if (stats.cardinality == Cardinality::one_many) {
    stats.cardinality = Cardinality::many_one;
  }
  return join;
}

ObjectJoinView join_view(Sight& sight, ResourceId id, const JoinGraph& graph, std::size_t index,
                         bool with_effect) {
  const MemberJoin& join = graph.joins[index];
  const Join sides{{graph.member(join.from.alias).resource, join.from.columns},
                   {graph.member(join.to.alias).resource, join.to.columns}};
  ObjectJoinFacts facts{.measure = find_measure(sight.database, id, graph, index)};
  if (join.matching == Matching()) facts.suggestion = find_join(sight.database, id_of(sides));
  if (facts.suggestion && facts.suggestion->from != sides.from)
    facts.suggestion = turned_round(*facts.suggestion);
  if (facts.measure && !with_effect) facts.measure->effect.reset();
  return {id_of(sides),
          sight.named_side(sides.from),
          sight.named_side(sides.to),
          join,
          {std::move(facts), {sight.target(sides.from.resource), sight.target(sides.to.resource)}}};
}

ObjectView object_view(Sight& sight, ResourceId id) {
  const DataObject object = visible_object(sight, id);
  const JoinGraph& graph = object.definition.graph;
  const bool stale = !find_readable(sight.database, id).value().current;
  ObjectView result{
      .view = sight.resource_view(id), .object = object, .stale = {stale, {sight.target(id)}}};
  for (const Member& member : graph.members)
    result.members.push_back(sight.resource_view(member.resource));
  // The effect of a join comes from all the members before it.
  for (std::size_t index = 0; index < graph.joins.size(); ++index)
    result.joins.push_back(join_view(sight, id, graph, index, !stale && sight.has_data(id)));
  return result;
}

// A hidden object takes no name away, since that would betray it.
void check_name_is_free(Sight& sight, const std::string& name, std::optional<ResourceId> own) {
  for (const ResourceId other : objects_called(sight.database, name)) {
    if (other != own && sight.sees(other))
      throw Conflict("there is a data object called " + sight.resource(other).name + " already");
  }
}

}  // namespace

ObjectView ObjectGate::show(ResourceId id) const {
  return look(caller_, [&](Sight& sight) { return object_view(sight, id); });
}

ObjectView ObjectGate::save(std::optional<ResourceId> id, DataObject object,
                            std::span<const ObjectColumn> columns) {
  return change(caller_, [&](Sight& sight) {
    const auto before =
        id.transform([&](ResourceId known) { return visible_object(sight, known); });
    if (id) sight.require(*id, sight.kind_to_change(*id));
    if (before && before->version != object.version) throw Outdated();
    for (const Member& member : object.definition.graph.members) {
      sight.require(member.resource, RoleKind::analyst,
                    sight.target(member.resource).names_are_data ? Level::data : Level::metadata);
    }
    if (!before || before->name != object.name) check_name_is_free(sight, object.name, id);
    object.owner = caller_.user;
    const ResourceId saved = save_object(sight.database, id, object, columns);
    sight.forget();
    sight.detail = id_text(saved);
    return object_view(sight, saved);
  });
}

void ObjectGate::remove(ResourceId id, std::optional<std::uint64_t> version) {
  change(caller_, [&](Sight& sight) {
    const DataObject object = visible_object(sight, id);
    sight.require(id, object.owner == caller_.user ? RoleKind::analyst : RoleKind::steward);
    if (version && version != object.version) throw Outdated();
    delete_object(sight.database, id);
  });
}

ObjectInputs ObjectGate::inputs(ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    sight.require(id, RoleKind::guest, Level::data);
    ObjectView view = object_view(sight, id);
    check_not_stale(sight.database, id);
    Tables tables =
        load_members(sight.database, view.object.definition.graph, caller_.native_identity);
    return ObjectInputs{std::move(view), {std::move(tables), {sight.target(id)}}};
  });
}

access::Guarded<Table> ObjectGate::table(ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    sight.require(id, RoleKind::guest, Level::data);
    if (!sight.target(id).own_rows)
      throw Invalid(sight.resource(id).name + " is made from others; ask for one of those");
    return access::Guarded(load_table(sight.database, id, caller_.native_identity),
                           {sight.target(id)});
  });
}

access::Guarded<Tables> ObjectGate::members(const JoinGraph& graph) const {
  return look(caller_, [&](Sight& sight) {
    std::vector<access::Target> origins;
    for (const Member& member : graph.members) {
      sight.require(member.resource, RoleKind::guest, Level::data);
      origins.push_back(sight.target(member.resource));
    }
    return access::Guarded(load_members(sight.database, graph, caller_.native_identity),
                           std::move(origins));
  });
}

}  // namespace dovetail::catalog
