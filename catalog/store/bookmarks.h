#pragma once

#include "catalog/model/query.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// The names that people give to queries and to resources.

// One whose id is 0 is new.
SavedFilter save_filter(Database& database, SavedFilter filter);
void delete_filter(Database& database, SavedFilter::Id id);
std::optional<SavedFilter> find_filter(Database& database, SavedFilter::Id id);

// The public ones and the user's own, by name.
std::vector<SavedFilter> list_filters(Database& database, access::ResourceId resource,
                                      const std::string& user);

// An empty name takes it back. Throws Conflict if another resource has the name.
void save_publication(Database& database, const Publication& publication);
std::vector<Publication> list_publications(Database& database);
std::optional<access::ResourceId> find_published(Database& database, std::string_view name);

}  // namespace dovetail::catalog
