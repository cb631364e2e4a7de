#pragma once

#include "catalog/model/job.h"
#include "daemon/jobs/workshop.h"

namespace dovetail::daemon {

// Profiles a saved view, or refreshes an extract and profiles that. Its inputs must be profiled.
// If it throws, the extract and the profile are as they were.
void derive(Workshop& workshop, const catalog::Task& task, const profiler::PassOptions& pass);

}  // namespace dovetail::daemon
