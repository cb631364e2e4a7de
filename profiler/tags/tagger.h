#pragma once

#include <span>
#include <vector>
#include "catalog/model/profile.h"
#include "catalog/model/tag.h"

namespace dovetail::profiler {

// The built-in tag that a column's values support best, and those of high sensitivity if it is not
// one. `specimens` are different values from all over the column. With `nearby`, the tags of the
// columns around it, only what neighbours can support is tried. Safe to call from several threads.
std::vector<catalog::ColumnTag> suggest_tags(const catalog::ColumnProfile& column,
                                             std::span<const catalog::Value> specimens,
                                             std::span<const std::string> nearby = {});

}  // namespace dovetail::profiler
