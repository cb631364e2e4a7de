#pragma once

#include <vector>

#include "catalog/query/engine.h"
#include "joins/objects/joined.h"

namespace dovetail::joins {

// These throw as catalog::Session does. The session is open on the object's tables.

// The exact measures, in the order of the graph's joins. Throws catalog::Conflict, without running
// it, for a join that would make more rows than the session's limit.
std::vector<catalog::JoinMeasure> measure_joins(const Joined& object, catalog::Session& session);

// From 1,000 random rows of each side, looked up in the whole of the other.
catalog::JoinMeasure estimate_join(const Joined& object, std::size_t join,
                                   catalog::Session& session);

// Joins the counts of the keys and not the rows, so it is cheap even where the join itself is not.
catalog::JoinMeasure measure_pair(const Joined& object, const catalog::MemberJoin& join,
                                  catalog::Session& session);

}  // namespace dovetail::joins
