#pragma once

#include <stop_token>
#include "catalog/sources/collections/grouping.h"

namespace dovetail::catalog {

// By the locators of their resources.
using OverridesByLocator = std::map<std::string, Overrides>;

// Turns a listing of files into one of resources: groups collections, looks inside containers, and
// gives each entry its overrides. A container that `memory` knows is opened again only when it has
// changed. Throws Cancelled.
void take_inventory(Listing& listing, const Connector& connector, const Source& source,
                    const OverridesByLocator& overrides, GroupingMemory& memory,
                    const ReadOptions& options);

}  // namespace dovetail::catalog
