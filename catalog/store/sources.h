#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <span>
#include "catalog/model/source.h"
#include "catalog/sources/collections/grouping.h"
#include "catalog/sources/connector.h"
#include "catalog/store/database.h"
#include "catalog/store/resources.h"

namespace dovetail::catalog {

// Returns the name of the source at `location`. A new one takes `name`, or if that is taken
// `name-2`, `name-3` and so on.
std::string add_source(Database& database, const std::string& name, std::string_view location);

// Adds the source under this very name, or moves it. Throws Conflict if another is there, or if a
// folder has the name.
void place_source(Database& database, const std::string& name, std::string_view location);

// Views may be created in these, and in no others.
void set_writable_sources(Database& database, std::span<const std::string> names);

std::optional<Source> find_source(Database& database, std::string_view name);

// By name.
std::vector<Source> list_sources(Database& database);

// New options make the next crawl look at its collections afresh.
void save_source_options(Database& database, const std::string& name, const SourceOptions& options);

// Removing it makes its resources missing, and ends its schedules.
void set_source_removed(Database& database, const std::string& name, bool removed);

using FileSchemas = std::map<std::string, GroupingMemory::Schema>;
FileSchemas find_file_schemas(Database& database, std::string_view source);
void save_file_schemas(Database& database, std::string_view source, const FileSchemas& before,
                       const FileSchemas& after);

// Takes in what a crawl found, given what `list_readable` had. Only a complete listing marks the
// absent resources as missing. Returns whether anything differs.
bool record_listing(Database& database, const std::string& source, const Listing& listing,
                    std::span<const Readable> known);

// The time of the last listing that worked, or nothing.
std::string last_listed(Database& database, std::string_view source);

// The source could not be listed, which says nothing about its resources.
void record_outage(Database& database, std::string_view source, std::string_view error);

// What the last listing passed over, by locator.
std::vector<Skipped> list_skipped(Database& database, std::string_view source);

}  // namespace dovetail::catalog
