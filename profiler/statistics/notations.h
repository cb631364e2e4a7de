#pragma once

#include "profiler/statistics/profiler.h"

namespace dovetail::profiler {

// Opens just these columns, each in its notation.
using OpenInNotations =
    std::function<std::unique_ptr<catalog::Reader>(const std::vector<catalog::ColumnNotation>&)>;

// Finds the columns that hold numbers, dates or truth values in another notation, and profiles
// them again as such. A notation must fit every value of its column. Where two fit and differ, the
// column stays text, with a warning. Throws as `profile` does.
void settle_notations(Profiled& profiled, const OpenInNotations& open, const PassOptions& options);

}  // namespace dovetail::profiler
