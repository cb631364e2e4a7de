#pragma once

#include "catalog/sources/connector.h"
#include "daemon/jobs/scratch.h"
#include "profiler/statistics/profiler.h"

namespace dovetail::daemon {

// What may spare a pass over all rows.
struct HeadStart {
  Checkpoint* checkpoint = nullptr;               // Is brought up to date.
  std::optional<profiler::Profiled> shared_pass;  // What a pass with its siblings gave.
};

// Profiles a table in the way that suits its source, with each column in its notation. Throws
// catalog::Passing if it changes meanwhile.
profiler::Profiled profile_entry(const catalog::Connector& connector, const catalog::Entry& entry,
                                 const catalog::ReadOptions& read,
                                 const profiler::PassOptions& pass, HeadStart start);

}  // namespace dovetail::daemon
