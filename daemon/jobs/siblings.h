#pragma once

#include <span>
#include <vector>
#include "catalog/sources/connector.h"
#include "profiler/statistics/profiler.h"

namespace dovetail::daemon {

// Whether they are tables of one file that a pass may serve together.
bool are_siblings(const catalog::Entry& one, const catalog::Entry& other);

// Profiles the first of these siblings, and as many of the next as can share its pass in bounded
// memory. Gives nothing if none can, or if the file has changed since they were listed. Throws
// catalog::Failure or catalog::Cancelled.
std::vector<profiler::Profiled> profile_siblings(const catalog::Connector& connector,
                                                 std::span<const catalog::Entry* const> entries,
                                                 const catalog::ReadOptions& read,
                                                 const profiler::PassOptions& pass);

}  // namespace dovetail::daemon
