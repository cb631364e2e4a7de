#pragma once

#include "joins/inference/infer.h"

namespace dovetail::joins {

// The joins that the sources declare, then those that `infer_joins` finds for the other columns.
// Keys that a reader generated take no part in inference.
std::vector<catalog::Join> find_joins(std::vector<Table> tables, const OpenColumns& open,
                                      const profiler::PassOptions& options, const Earlier* earlier);

}  // namespace dovetail::joins
