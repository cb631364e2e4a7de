#include "catalog/store/sources.h"

#include <format>

#include <algorithm>
#include <unordered_map>
#include "catalog/model/failure.h"
#include "catalog/store/encoding.h"
#include "catalog/store/folders.h"
#include "catalog/store/resources.h"

namespace dovetail::catalog {
namespace {

// It lay on another volume, and in that place is an empty folder.
bool is_unmounted(const Entry& entry, const Listing& listing) {
  const std::string& file = entry.parts.empty() ? entry.locator : entry.parts.back().locator;
  return entry.mounted &&
         std::ranges::any_of(listing.empty_folders, [&](const std::string& folder) {
           return file.starts_with(folder + '/');
         });
}

}  // namespace

std::string add_source(Database& database, const std::string& name, std::string_view location) {
  auto known = database.value<std::string>("SELECT name FROM sources WHERE location = ?", location);
  if (known) return *known;
  std::string free_name = name;
  for (int number = 2; find_source(database, free_name) || has_folder(database, free_name);
       ++number) {
    free_name = std::format("{}-{}", name, number);
  }
  database.run("INSERT INTO sources (name, location) VALUES (?, ?)", free_name, location);
  return free_name;
}

void place_source(Database& database, const std::string& name, std::string_view location) {
  // A rule names a source's root folder by the source's name.
  if (has_folder(database, name)) throw Conflict("there is a folder called " + name + " already");
  const auto other = database.value<std::string>(
      "SELECT name FROM sources WHERE location = ? AND name != ?", location, name);
  if (other) throw Conflict("the place of the source " + name + " is already the source " + *other);
  database.run(R"(
      INSERT INTO sources (name, location) VALUES (?1, ?2)
      ON CONFLICT (name) DO UPDATE SET location = ?2)",
               name, location);
}

void set_writable_sources(Database& database, std::span<const std::string> names) {
  database.run("UPDATE sources SET writable = 0");
  for (const std::string& name : names)
    database.run("UPDATE sources SET writable = 1 WHERE name = ?", name);
}

std::optional<Source> find_source(Database& database, std::string_view name) {
  Source source{.name = std::string(name)};
  auto rows = database.query(
      "SELECT location, writable, complete, error, removed, options FROM sources WHERE name = ?",
      name);
  Blob options;
  if (!rows.next(source.location, source.writable, source.complete, source.error, source.removed,
                 options))
    return std::nullopt;
  decode(options.bytes, source.options);
  return source;
}

std::vector<Source> list_sources(Database& database) {
  std::vector<Source> sources;
  auto rows = database.query("SELECT name FROM sources ORDER BY name");
  for (std::string name; rows.next(name);) sources.push_back(find_source(database, name).value());
  return sources;
}

void save_source_options(Database& database, const std::string& name,
                         const SourceOptions& options) {
  const std::string bytes = encode(options);
  if (database.run("UPDATE sources SET options = ?1 WHERE name = ?2 AND options != ?1", Blob{bytes},
                   name) == 0)
    return;
  database.run("DELETE FROM file_schemas WHERE source = ?", name);
}

void set_source_removed(Database& database, const std::string& name, bool removed) {
  database.run("UPDATE sources SET removed = ? WHERE name = ?", removed, name);
  if (!removed) return;
  database.run("DELETE FROM schedules WHERE source = ?", name);
  database.run("DELETE FROM findings WHERE source = ?", name);
  for (const Readable& resource : list_readable(database, name))
    mark_missing(database, resource.id);
}

FileSchemas find_file_schemas(Database& database, std::string_view source) {
  FileSchemas schemas;
  auto rows = database.query(
      "SELECT locator, fingerprint, signature FROM file_schemas WHERE source = ?", source);
  std::string locator;
  for (GroupingMemory::Schema schema; rows.next(locator, schema.fingerprint, schema.signature);)
    schemas.emplace_hint(schemas.end(), locator, schema);
  return schemas;
}

void save_file_schemas(Database& database, std::string_view source, const FileSchemas& before,
                       const FileSchemas& after) {
  for (const auto& [locator, schema] : before) {
    if (!after.contains(locator))
      database.run("DELETE FROM file_schemas WHERE source = ? AND locator = ?", source, locator);
  }
  for (const auto& [locator, schema] : after) {
    if (const auto known = before.find(locator); known != before.end() && known->second == schema)
      continue;
    database.run("INSERT OR REPLACE INTO file_schemas VALUES (?, ?, ?, ?)", source, locator,
                 schema.fingerprint, schema.signature);
  }
}

bool record_listing(Database& database, const std::string& source, const Listing& listing,
                    std::span<const Readable> known) {
  database.run("DELETE FROM skipped WHERE source = ?", source);
  for (const Skipped& skipped : listing.skipped)
    database.run("INSERT OR IGNORE INTO skipped VALUES (?, ?, ?)", source, skipped.locator,
                 skipped.reason);
  std::unordered_map<std::string_view, const Readable*> absent;
  for (const Readable& resource : known) absent[resource.entry.locator] = &resource;
  bool changed = false;
  for (const Entry& entry : listing.entries) {
    const auto before = absent.extract(entry.locator);
    if (before && before.mapped()->entry == entry) continue;
    save_entry(database, source, entry);
    changed = true;
  }
  bool complete = listing.complete;
  for (const auto& [locator, resource] : absent) {
    const bool unmounted = is_unmounted(resource->entry, listing);
    complete &= !unmounted;
    if (listing.complete && !unmounted) mark_missing(database, resource->id);
  }
  database.run(
      "UPDATE sources SET complete = ?, error = NULL, last_listed = strftime('%FT%H:%M:%fZ') WHERE "
      "name = ?",
      complete, source);
  return changed || !absent.empty();
}

std::string last_listed(Database& database, std::string_view source) {
  return database.value<std::string>("SELECT last_listed FROM sources WHERE name = ?", source)
      .value();
}

void record_outage(Database& database, std::string_view source, std::string_view error) {
  database.run("UPDATE sources SET complete = 0, error = ? WHERE name = ?", error, source);
}

std::vector<Skipped> list_skipped(Database& database, std::string_view source) {
  std::vector<Skipped> all;
  auto rows =
      database.query("SELECT locator, reason FROM skipped WHERE source = ? ORDER BY 1", source);
  for (Skipped skipped; rows.next(skipped.locator, skipped.reason);) all.push_back(skipped);
  return all;
}

}  // namespace dovetail::catalog
