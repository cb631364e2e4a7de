#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "catalog/model/resource.h"
#include "catalog/sources/connector.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// A resource, with what it takes to read it.
struct Readable {
  access::ResourceId id{};
  std::string source;
  Entry entry;
  bool current = false;  // It has a profile of its present content, and has not failed since.
  std::vector<std::string> view_files;  // As in ReadOptions.
  std::uint64_t crashes = 0;
};

access::ResourceId id_of_entry(const std::string& source, const std::string& locator);

// Adds the resource, or brings it up to date. One that was missing is back, with all that it had.
void save_entry(Database& database, const std::string& source, const Entry& entry);

void mark_missing(Database& database, access::ResourceId id);

// The process ended while it read the resource.
void count_crash(Database& database, access::ResourceId id);

// Makes the directory and search take a fresh look at it, and at what is derived from it.
void touch(Database& database, access::ResourceId id);

std::vector<Part> find_parts(Database& database, access::ResourceId id);

std::optional<Resource> find_resource(Database& database, access::ResourceId id);

// What the source holds and is not missing, by name.
std::vector<Readable> list_readable(Database& database, std::string_view source);

std::optional<Readable> find_readable(Database& database, access::ResourceId id);

// After a write of ours that changed no table of the source, their profiles are as good as before.
void carry_fingerprint(Database& database, std::string_view source, std::string_view before,
                       std::string_view after);

// In the resource's order.
std::vector<Column> list_columns(Database& database, access::ResourceId id);

// Also the missing ones.
std::vector<access::ResourceId> resources_of(Database& database, std::string_view source);

}  // namespace dovetail::catalog
