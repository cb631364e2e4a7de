#pragma once

#include <map>
#include <set>
#include <stop_token>
#include <string>
#include "catalog/model/source.h"
#include "catalog/sources/connector.h"

namespace dovetail::catalog {

// What earlier crawls learnt, so that no unchanged, sound file is opened and no collection changes
// its id.
struct GroupingMemory {
  struct Schema {
    std::string fingerprint;
    std::string signature;  // Empty if the file cannot be read.

    bool operator==(const Schema&) const = default;
  };

  std::map<std::string, Schema> schemas;  // By locator.
  std::vector<Entry> resources;
};

// Makes one entry of the files that have one schema, and lie in partition folders or have names
// that differ only by a number or a date. Brings `memory.schemas` up to date. Throws Cancelled.
void group_collections(Listing& listing, const Connector& connector, const Source& source,
                       GroupingMemory& memory, const std::stop_token& stop);

}  // namespace dovetail::catalog
