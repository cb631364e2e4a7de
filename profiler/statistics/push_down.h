#pragma once

#include "catalog/sources/databases/server.h"
#include "profiler/statistics/profiler.h"

namespace dovetail::profiler {

// Profiles the rows of a query by asking the database for summaries. A column with few different
// values comes as their counts, and gets the very figures that reading it would give. Throws as
// `profile` does.
Profiled profile_in_database(const catalog::Server& server, const std::string& select,
                             std::span<const catalog::DeclaredColumn> columns,
                             const PassOptions& options);

}  // namespace dovetail::profiler
