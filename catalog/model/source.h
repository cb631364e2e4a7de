#pragma once

#include <optional>
#include <string>
#include <vector>
#include "catalog/model/overrides.h"

namespace dovetail::catalog {

// The lists hold patterns, as catalog/sources/patterns.h takes them.
struct SourceOptions {
  std::vector<std::string> include;  // Empty for everything.
  std::vector<std::string> exclude;
  std::vector<std::string> separate;  // Files that are never part of a collection.
  std::vector<std::string> together;  // The files of each are one collection, whatever their names.
  std::vector<std::string> snapshots;  // Collections in which only the latest file counts.
  std::vector<std::string> additive;   // Collections in which all do.
  Overrides overrides;
  std::string schema;  // For what is derived from it; empty for the catalog's default.
};

// A place that holds resources, and how its last crawl went.
struct Source {
  std::string name;                  // Identifies it, and never changes.
  std::string location;              // As `connect` takes it.
  bool writable = false;             // Views may be created in it.
  bool complete = true;              // False if some or all of it could not be listed.
  std::optional<std::string> error;  // Why none of it could.
  SourceOptions options;
  bool removed = false;  // It is no longer read. What people wrote of it stays.
};

}  // namespace dovetail::catalog
