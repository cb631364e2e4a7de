#include "catalog/gate/shape_gate.h"

#include <algorithm>
#include "catalog/gate/refusals.h"
#include "catalog/gate/sight.h"
#include "catalog/model/failure.h"
#include "catalog/model/ids.h"
#include "catalog/store/derivations.h"
#include "catalog/store/filters.h"
#include "catalog/store/lineage.h"
#include "catalog/store/objects.h"
#include "catalog/store/publications.h"
#include "catalog/store/recipes.h"
#include "catalog/store/sources.h"

namespace dovetail::catalog {
namespace {

using access::Level;
using access::ResourceId;
using access::RoleKind;

Derived open_derivation(Sight& sight, ResourceId id) {
  sight.require(id, RoleKind::guest, Level::data);
  const auto derived = find_derivation(sight.database, id);
  if (!derived) throw Invalid(sight.resource(id).name + " is not a saved view or an extract");
  for (const DerivationInput& input : derived->definition.inputs) {
    if (!sight.has_data(input.resource))
      throw access::AccessDenied("access to the data of its inputs");
  }
  return *derived;
}

void check_name_is_free(Sight& sight, const Derived& derived, std::optional<ResourceId> own) {
  const std::string name = derived.schema + '.' + derived.name;
  for (const ResourceId other : derived_called(sight.database, name)) {
    if (other != own && sight.sees(other)) throw Conflict("there is a " + name + " already");
  }
}

SavedFilter visible_filter(Sight& sight, SavedFilter::Id id) {
  const auto filter = find_filter(sight.database, id);
  if (!filter || !sight.has_data(filter->resource) ||
      (!filter->is_public && filter->owner != sight.caller.user))
    throw NotFound("filter");
  return *filter;
}

void require_to_change(Sight& sight, SavedFilter::Id id) {
  const SavedFilter filter = visible_filter(sight, id);
  if (filter.owner != sight.caller.user) sight.require(filter.resource, RoleKind::steward);
}

}  // namespace

access::Guarded<Recipe> ShapeGate::recipe(std::span<const ResourceId> resources) const {
  return look(caller_, [&](Sight& sight) {
    std::vector<access::Target> targets;
    bool hides = false;
    for (const ResourceId id : resources) {
      sight.require(id, RoleKind::guest, Level::data);
      for (const access::Target& member : targets.emplace_back(sight.target(id)).members)
        hides |= !sight.has_data(member.resource);
    }
    try {
      Recipe recipe = load_recipe(sight.database, resources, caller_.native_identity);
      recipe.names_hidden_inputs = hides;
      return access::Guarded(std::move(recipe), std::move(targets));
    } catch (const Conflict&) {
      if (hides) throw Conflict("it cannot be read until it and its inputs are profiled");
      throw;
    }
  });
}

Derived ShapeGate::show(ResourceId id) const {
  return look(caller_, [&](Sight& sight) { return open_derivation(sight, id); });
}

ResourceId ShapeGate::save(std::optional<ResourceId> id, Derived derived,
                           std::span<const Term> columns) {
  return change(caller_, [&](Sight& sight) {
    if (id) {
      open_derivation(sight, *id);
      sight.require(*id, sight.kind_to_change(*id));
    }
    for (const DerivationInput& input : derived.definition.inputs) {
      sight.require(input.resource, derived.is_valid ? RoleKind::steward : RoleKind::analyst,
                    Level::data);
      if (id && (id == input.resource ||
                 std::ranges::contains(find_lineage(sight.database, input.resource), *id)))
        throw Invalid("it would be made from itself, which is a cycle");
    }
    check_name_is_free(sight, derived, id);
    derived.owner = caller_.user;
    const ResourceId saved = save_derived(sight.database, id, derived, columns);
    sight.forget();
    if (!sight.has_data(saved)) throw access::AccessDenied("access to the data of its inputs");
    sight.detail = id_text(saved);
    return saved;
  });
}

void ShapeGate::remove(ResourceId id) {
  change(caller_, [&](Sight& sight) {
    const bool is_own = open_derivation(sight, id).owner == caller_.user;
    sight.require(id, is_own ? sight.kind_to_change(id) : RoleKind::steward);
    delete_object(sight.database, id);
  });
}

std::string ShapeGate::default_schema(ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    return find_source(sight.database, sight.target(id).source).value().options.schema;
  });
}

std::vector<SavedFilter> ShapeGate::filters(ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    sight.require(id, RoleKind::guest, Level::data);
    return list_filters(sight.database, id, caller_.user.value_or(""));
  });
}

SavedFilter ShapeGate::filter(SavedFilter::Id id) const {
  return look(caller_, [&](Sight& sight) { return visible_filter(sight, id); });
}

SavedFilter ShapeGate::save(SavedFilter filter) {
  return change(caller_, [&](Sight& sight) {
    sight.require(filter.resource, filter.is_public ? RoleKind::analyst : RoleKind::guest,
                  Level::data);
    if (filter.id == SavedFilter::Id()) {
      filter.owner = caller_.user.value();
    } else {
      require_to_change(sight, filter.id);
    }
    for (const SavedFilter& other :
         list_filters(sight.database, filter.resource, caller_.user.value())) {
      if (other.id != filter.id && other.name == filter.name)
        throw Conflict("there is a filter of that name already");
    }
    return save_filter(sight.database, filter);
  });
}

void ShapeGate::remove(SavedFilter::Id id) {
  change(caller_, [&](Sight& sight) {
    require_to_change(sight, id);
    delete_filter(sight.database, id);
  });
}

std::vector<Publication> ShapeGate::publications() const {
  return look(caller_, [&](Sight& sight) {
    std::vector<Publication> all = list_publications(sight.database);
    std::erase_if(all, [&](const Publication& each) { return !sight.sees(each.resource); });
    return all;
  });
}

ResourceId ShapeGate::published(std::string_view name) const {
  return look(caller_, [&](Sight& sight) {
    const std::vector<ResourceId> holders = sight.published_as(name);
    if (holders.empty()) throw NotFound("published name");
    if (holders.size() > 1)
      throw Conflict("several resources are published under that name; rename one");
    return holders.front();
  });
}

void ShapeGate::publish(const Publication& publication) {
  change(caller_, [&](Sight& sight) {
    sight.require(publication.resource, sight.target(publication.resource).own_rows
                                            ? RoleKind::steward
                                            : sight.kind_to_change(publication.resource));
    for (const ResourceId holder : sight.published_as(publication.name)) {
      if (holder != publication.resource) throw Conflict("that name is taken");
    }
    save_publication(sight.database, publication);
  });
}

}  // namespace dovetail::catalog
