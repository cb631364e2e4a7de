#pragma once

#include <vector>
#include "joins/inference/evidence.h"

namespace dovetail::joins {

// Settles the best undecided candidates by looking for their keys in the parents' data, reading
// each parent table at most once, or each column of one whose database filters the keys. Leaves
// only decided candidates that are likelier than not. Throws catalog::Cancelled.
void verify_shortlist(std::vector<Candidate>& candidates, const OpenColumns& open,
                      const profiler::PassOptions& options);

}  // namespace dovetail::joins
