#pragma once

#include <span>
#include "catalog/model/dimension.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// One whose id is 0 is new, and came from `origins`. Sets its id, version and size.
void save_dimension(Database& database, Dimension& dimension,
                    std::span<const access::ResourceId> origins = {});
void delete_dimension(Database& database, Dimension::Id id);

// These two leave out the hierarchies.
std::vector<Dimension> list_dimensions(Database& database);
std::optional<Dimension> find_dimension(Database& database, Dimension::Id id);

std::vector<Hierarchy> load_hierarchies(Database& database, Dimension::Id id);
std::vector<access::ResourceId> origins_of(Database& database, Dimension::Id id);

}  // namespace dovetail::catalog
