#pragma once

#include "catalog/model/query.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// One whose id is 0 is new.
SavedFilter save_filter(Database& database, SavedFilter filter);
void delete_filter(Database& database, SavedFilter::Id id);
std::optional<SavedFilter> find_filter(Database& database, SavedFilter::Id id);

// The public ones and the user's own, by name.
std::vector<SavedFilter> list_filters(Database& database, access::ResourceId resource,
                                      const std::string& user);

}  // namespace dovetail::catalog
