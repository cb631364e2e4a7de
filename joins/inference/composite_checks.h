#pragma once

#include <vector>
#include "joins/inference/composite_candidates.h"

namespace dovetail::joins {

// Checks the best candidates against the data, reading each table at most once as a child and once
// as a parent, unless its database filters the keys for each. Leaves those whose parent is a key
// that has their values, with their statistics. Throws catalog::Cancelled.
void verify_composites(std::vector<Composite>& composites, const OpenColumns& open,
                       const profiler::PassOptions& options);

// Reads both sides of a key that is known to be one. Not `known` if a side cannot be read.
catalog::JoinStats measure_key(const Parts& child, const Parts& parent, const OpenColumns& open,
                               const profiler::PassOptions& options);

}  // namespace dovetail::joins
