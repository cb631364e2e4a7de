#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>
#include "catalog/query/engine.h"
#include "joins/objects/joined.h"

namespace dovetail::joins {

// How the target's connector will list a view of this name. Throws catalog::Conflict if the source
// at `location` cannot hold views.
catalog::Entry view_entry(const std::string& name, const std::string& location);

struct ViewRequest {
  std::string name;
  std::string location;  // Of the target, which the caller knows to be writable.
  std::string identity;  // The native one of whoever asks, if they have one.
  bool is_ours = false;  // We created a view of that name there, which is replaced.
};

// Returns the files that the view reads. Throws catalog::Conflict if the name is taken by anything
// else, catalog::Failure or catalog::Cancelled, and then leaves the target as it was.
std::vector<std::string> create_view(const Joined& object,
                                     std::span<const catalog::ObjectColumn> fields,
                                     const ViewRequest& request, catalog::Engine& engine,
                                     const std::stop_token& stop);

}  // namespace dovetail::joins
