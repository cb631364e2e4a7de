#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>
#include "catalog/model/history.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Adds a version, unless the last has this fingerprint, and keeps the `most` newest. Returns the
// one before it, if it was added.
std::optional<Summary> add_version(Database& database, access::ResourceId id,
                                   std::string_view fingerprint, const Summary& summary,
                                   std::size_t most);

// In all versions, for columns that have come to be masked.
void forget_means(Database& database, access::ResourceId id, std::span<const std::string> columns);

History find_history(Database& database, access::ResourceId id,
                     std::size_t most_versions = INT32_MAX);

// For each table of the source that has changed a few times: the seconds since each change, from
// the last one back.
std::vector<std::pair<access::ResourceId, std::vector<double>>> change_ages(
    Database& database, std::string_view source);

}  // namespace dovetail::catalog
