#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "catalog/model/resource.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Only what people wrote and decided, by name, and also of columns that it lacks just now.
[[nodiscard]] std::vector<Column> list_column_notes(Database& database, access::ResourceId id);

void save_description(Database& database, access::ResourceId id, std::string_view description);

void save_stewardship(Database& database, access::ResourceId id, std::string_view owner,
                      Standing standing);

void save_column_description(Database& database, access::ResourceId id, std::string_view column,
                             std::string_view description);

// A tag's state. `suggested` takes the decision back.
void save_tag_decision(Database& database, access::ResourceId id, std::string_view column,
                       const TagLabel& tag);

// Of the resource itself, by name.
std::vector<TagLabel> list_resource_tags(Database& database, access::ResourceId id);

}  // namespace dovetail::catalog
