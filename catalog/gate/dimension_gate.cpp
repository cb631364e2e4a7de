#include "catalog/gate/dimension_gate.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include "catalog/gate/refusals.h"
#include "catalog/gate/sight.h"
#include "catalog/model/failure.h"
#include "catalog/store/dimensions.h"
#include "catalog/store/lineage.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;
using access::RoleKind;

bool is_open(Sight& sight, const Dimension& dimension) {
  if (!sight.has_data(dimension.resource)) return false;
  const auto& lineage = sight.target(dimension.resource).members;
  return std::ranges::all_of(origins_of(sight.database, dimension.id), [&](ResourceId origin) {
    return std::ranges::contains(lineage, origin, &access::Target::resource) ||
           sight.has_data(origin);
  });
}

Dimension visible(Sight& sight, Dimension::Id id) {
  const auto dimension = find_dimension(sight.database, id);
  if (!dimension || !is_open(sight, *dimension)) throw NotFound("dimension");
  return *dimension;
}

}  // namespace

std::vector<Dimension> DimensionGate::list() const {
  return look(caller_, [&](Sight& sight) {
    std::vector<Dimension> all = list_dimensions(sight.database);
    std::erase_if(all, [&](const Dimension& each) { return !is_open(sight, each); });
    return all;
  });
}

Dimension DimensionGate::load(Dimension::Id id) const {
  return look(caller_, [&](Sight& sight) {
    Dimension dimension = visible(sight, id);
    dimension.hierarchies = load_hierarchies(sight.database, id);
    return dimension;
  });
}

void DimensionGate::save(Dimension& dimension, std::optional<Dimension::Id> original) {
  change(caller_, [&](Sight& sight) {
    sight.require(dimension.resource, RoleKind::analyst, access::Level::data);
    for (const Dimension& other : list_dimensions(sight.database)) {
      if (other.id != dimension.id && boost::iequals(other.name, dimension.name) &&
          is_open(sight, other))
        throw Conflict("there is a dimension of that name already");
    }
    std::vector<ResourceId> origins;
    if (original) {
      origins = origins_of(sight.database, visible(sight, *original).id);
    } else if (dimension.id == Dimension::Id()) {
      origins = find_lineage(sight.database, dimension.resource);
      origins.push_back(dimension.resource);
    } else if (visible(sight, dimension.id).version != dimension.version) {
      throw Conflict("someone else has changed it meanwhile; try again");
    }
    save_dimension(sight.database, dimension, origins);
  });
}

void DimensionGate::remove(Dimension::Id id) {
  change(caller_, [&](Sight& sight) {
    sight.require(visible(sight, id).resource, RoleKind::analyst);
    delete_dimension(sight.database, id);
  });
}

}  // namespace dovetail::catalog
