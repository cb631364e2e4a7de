#pragma once

#include <map>
#include <string>
#include "access/ids.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Gives what people said of a table or a column to the one that has taken its place: descriptions,
// decisions on tags and joins, places in data objects, and for a table its schedules, history and
// access rules. Where both have something, the new one's stays.
void carry_table_over(Database& database, access::ResourceId from, access::ResourceId to);
void carry_column_over(Database& database, access::ResourceId id, const std::string& from,
                       const std::string& to);

// From each old name to its new one.
void rename_columns(Database& database, access::ResourceId id,
                    const std::map<std::string, std::string>& names);

}  // namespace dovetail::catalog
