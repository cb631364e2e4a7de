#pragma once

#include "catalog/sources/connector.h"
#include "daemon/jobs/scratch.h"
#include "joins/objects/object_profile.h"

namespace dovetail::daemon {

// These profile only the rows that have come since the checkpoint, where it is sure that the others
// are as they were, and else all. They leave a new checkpoint, or one that covers nothing.

profiler::Profiled profile_grown_entry(const catalog::Connector& connector,
                                       const catalog::Entry& entry,
                                       const catalog::ReadOptions& read,
                                       const profiler::PassOptions& pass, Checkpoint& checkpoint);

joins::ProfiledObject profile_grown_object(const joins::Joined& object, catalog::Engine& engine,
                                           const profiler::PassOptions& pass,
                                           Checkpoint& checkpoint);

bool is_worth_a_checkpoint(const catalog::Connector& connector, const catalog::Entry& entry);

}  // namespace dovetail::daemon
