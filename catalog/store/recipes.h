#pragma once

#include <span>
#include "catalog/model/data_object.h"
#include "catalog/query/recipe.h"
#include "catalog/query/table.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Throws Conflict for a resource that has no profile of its present content.
Table load_table(Database& database, access::ResourceId id, const std::string& identity = {});

Tables load_members(Database& database, const JoinGraph& graph, const std::string& identity = {});

// Throws Conflict for a table without a profile, and for an extract that has not been refreshed.
Recipe load_recipe(Database& database, std::span<const access::ResourceId> resources,
                   const std::string& identity);

}  // namespace dovetail::catalog
