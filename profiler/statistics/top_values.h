#pragma once

#include <span>
#include "profiler/statistics/hash_sketch.h"
#include "profiler/statistics/observation.h"
#include "profiler/statistics/sampling.h"

namespace dovetail::profiler {

constexpr std::size_t most_top_values = 20;

// The commonest of all the values of a column, which are different and finite.
std::vector<catalog::ValueCount> top_values(std::span<const Observation> values,
                                            const catalog::Spelling& spelling);

// The same from a sample. That says which values are common, and the sketch's counters how common.
// `column` has its type, its distinct count and its uniqueness.
std::vector<catalog::ValueCount> estimate_top_values(std::span<const Observation> sample,
                                                     const catalog::Spelling& spelling,
                                                     const Sampling& sampling,
                                                     const HashSketch& sketch,
                                                     const catalog::ColumnProfile& column);

}  // namespace dovetail::profiler
