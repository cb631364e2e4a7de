#pragma once

#include <vector>
#include "access/ids.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Access follows the members or files that a resource has now, so when it loses one, nothing may
// stay that came from its values.
void forget_profile(Database& database, access::ResourceId id);

// Also its history, findings and suggested joins. What people wrote stays.
void forget_past(Database& database, access::ResourceId id);

// Forgets the past of the resources and of all that is derived from them, and deletes their
// dimensions. Returns all of these.
std::vector<access::ResourceId> purge(Database& database,
                                      const std::vector<access::ResourceId>& resources);

// Access follows the lineage as it is now, so nothing may stay that came through another one.
void forget_derived(Database& database, access::ResourceId id);

}  // namespace dovetail::catalog
