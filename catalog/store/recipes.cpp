#include "catalog/store/recipes.h"

#include <algorithm>
#include "catalog/model/failure.h"
#include "catalog/store/derivations.h"
#include "catalog/store/objects.h"
#include "catalog/store/profiles.h"
#include "catalog/store/resources.h"
#include "catalog/store/sources.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;

void add_extract(Database& database, Recipe& recipe, ResourceId id, const Derived& derived) {
  const auto tagged = find_profile(database, id);
  if (!derived.extract || !tagged)
    throw Conflict("an extract has no rows until it is refreshed; profile it first");
  const Extract& extract = *derived.extract;
  recipe.tables[id] = {
      extract.folder, {extract.file, derived.name, "parquet", extract.fingerprint}, *tagged};
  recipe.oldest_extract = std::min(extract.read_at, recipe.oldest_extract.value_or(INT64_MAX));
}

void add_to(Recipe& recipe, Database& database, ResourceId id, const std::string& identity) {
  if (recipe.tables.contains(id) || recipe.objects.contains(id) || recipe.derivations.contains(id))
    return;
  if (const auto object = find_object(database, id)) {
    // Such as for a join that makes too many rows.
    if (const auto error = find_resource(database, id).value().error)
      throw Conflict("the profile of " + object->name + " failed: " + *error);
    auto& [graph, measures] = recipe.objects[id] = {object->definition.graph};
    for (std::size_t join = 0; join < graph.joins.size(); ++join)
      measures.push_back(find_measure(database, id, graph, join));
    recipe.tables.merge(load_members(database, graph, identity));
  } else if (const auto derived = find_derivation(database, id); !derived) {
    recipe.tables[id] = load_table(database, id, identity);
  } else if (derived->definition.is_stored) {
    add_extract(database, recipe, id, *derived);
  } else {
    recipe.derivations[id] = derived->definition;
    for (const DerivationInput& input : derived->definition.inputs)
      add_to(recipe, database, input.resource, identity);
  }
}

}  // namespace

Table load_table(Database& database, ResourceId id, const std::string& identity) {
  Readable readable = find_readable(database, id).value();
  const ResourceStatus status = find_resource(database, id).value().status;
  // A table in a database may change all day, and is read as it is.
  if (!readable.current && (status != ResourceStatus::ok || readable.entry.details.path.empty())) {
    const std::string_view state = status == ResourceStatus::ok ? "changed" : name_of(status);
    throw Conflict(readable.entry.name + " is not profiled as it is now: it is " +
                   std::string(state));
  }
  return {find_source(database, readable.source).value().location, std::move(readable.entry),
          find_profile(database, id).value(), std::move(readable.view_files), identity};
}

Tables load_members(Database& database, const JoinGraph& graph, const std::string& identity) {
  Tables tables;
  for (const Member& member : graph.members) {
    if (!tables.contains(member.resource))
      tables[member.resource] = load_table(database, member.resource, identity);
  }
  return tables;
}

Recipe load_recipe(Database& database, std::span<const ResourceId> resources,
                   const std::string& identity) {
  Recipe recipe;
  for (const ResourceId id : resources) add_to(recipe, database, id, identity);
  return recipe;
}

}  // namespace dovetail::catalog
