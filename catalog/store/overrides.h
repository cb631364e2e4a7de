#pragma once

#include "access/ids.h"
#include "catalog/sources/inventory.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// The resource's own, without its source's.
Overrides find_overrides(Database& database, access::ResourceId id);
OverridesByLocator list_overrides(Database& database, std::string_view source);

// They count from the next crawl on. What people said of a column follows it to its new name.
void save_overrides(Database& database, access::ResourceId id, const Overrides& overrides);

}  // namespace dovetail::catalog
