#pragma once

#include "catalog/model/query.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// An empty name takes it back.
void save_publication(Database& database, const Publication& publication);

std::vector<Publication> list_publications(Database& database);

// In any letter case.
std::vector<access::ResourceId> published_as(Database& database, std::string_view name);

}  // namespace dovetail::catalog
