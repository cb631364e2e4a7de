#include "catalog/store/resources.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include "catalog/store/column_tags.h"
#include "catalog/store/decoding.h"
#include "catalog/store/derived_id.h"
#include "catalog/store/encoding.h"
#include "catalog/store/forgetting.h"
#include "catalog/store/joins.h"
#include "catalog/store/lineage.h"
#include "catalog/store/search.h"

namespace dovetail::catalog {

using access::ResourceId;

namespace {

// A data object shows all columns of its members.
Sensitivity highest_sensitivity(Database& database, const Resource& resource) {
  auto highest = Sensitivity::none;
  const auto take = [&](ResourceId id) {
    auto rows = database.query(
        "SELECT sensitivity FROM column_tags WHERE resource = ? AND state != 'rejected'", id);
    for (Sensitivity tag{}; rows.next(tag);) highest = std::max(highest, tag);
  };
  take(resource.id);
  if (resource.kind != ResourceKind::data_object) return highest;
  auto members = database.query("SELECT member FROM members WHERE resource = ?", resource.id);
  for (ResourceId member{}; members.next(member);) take(member);
  return highest;
}

constexpr std::string_view select_readable = R"(
    SELECT id, source, locator, name, format, fingerprint, bytes, kind = 'view', comment, mounted,
           files, is_snapshots, details, crashes,
           error IS NULL AND NOT missing AND fingerprint IS profiled_fingerprint
    FROM resources WHERE )";

std::optional<Readable> read_readable(Database& database, Rows& rows) {
  Readable found;
  Entry& entry = found.entry;
  std::uint64_t files = 0;
  Blob details;
  if (!rows.next(found.id, found.source, entry.locator, entry.name, entry.format, entry.fingerprint,
                 entry.bytes, entry.is_view, entry.comment, entry.mounted, files,
                 entry.is_snapshots, details, found.crashes, found.current)) {
    return std::nullopt;
  }
  decode(details.bytes, entry.details);
  if (entry.is_view) found.view_files = list_view_files(database, found.id);
  if (files > 0) entry.parts = find_parts(database, found.id);
  return found;
}

// Access follows the files that a collection has now, so no profile may outlast one of its files.
void forget_if_files_left(Database& database, const Readable& before, const Entry& now) {
  std::set<std::string_view> files{now.locator};
  if (!now.parts.empty()) files.clear();
  for (const Part& part : now.parts) files.insert(part.locator);
  if (std::ranges::all_of(before.entry.counted_parts(),
                          [&](const Part& part) { return files.contains(part.locator); }))
    return;
  forget_profile(database, before.id);
  for (const ResourceId derived : find_derived(database, before.id))
    forget_profile(database, derived);
}

// What waits to be asked for can still be found by its columns.
void save_declared_columns(Database& database, ResourceId id,
                           std::span<const DeclaredColumn> columns) {
  if (database.query("SELECT 1 FROM profiles WHERE resource = ?", id).next()) return;
  database.run("DELETE FROM columns WHERE resource = ?", id);
  for (std::size_t position = 0; const DeclaredColumn& column : columns)
    database.run("INSERT OR IGNORE INTO columns VALUES (?, ?, ?, ?)", id, column.name, position++,
                 column.type);
}

}  // namespace

ResourceId id_of_entry(const std::string& source, const std::string& locator) {
  return ResourceId{derive_id(std::array{source, locator})};
}

void save_entry(Database& database, const std::string& source, const Entry& entry) {
  const ResourceId id = id_of_entry(source, entry.locator);
  const auto before = find_readable(database, id);
  database.run(R"(
      INSERT INTO resources (id, source, locator, name, format, bytes, fingerprint, kind, comment,
                             mounted, files, is_snapshots, details)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
      ON CONFLICT DO UPDATE
      SET name = ?4, format = ?5, bytes = ?6, fingerprint = ?7, kind = ?8, comment = ?9,
          mounted = ?10, files = ?11, is_snapshots = ?12, details = ?13, missing = 0,
          crashes = iif(fingerprint = ?7, crashes, 0))",
               id, source, entry.locator, entry.name, entry.format, entry.bytes, entry.fingerprint,
               entry.is_view ? ResourceKind::view : ResourceKind::table, entry.comment,
               entry.mounted, entry.parts.size(), entry.is_snapshots, Blob{encode(entry.details)});
  if (!entry.parts.empty())
    database.run("INSERT OR REPLACE INTO collections VALUES (?, ?)", id, Blob{encode(entry.parts)});
  if (entry.details.on_request) save_declared_columns(database, id, entry.details.columns);
  if (before && before->entry.fingerprint != entry.fingerprint) {
    outdate_derived(database, id);
    forget_if_files_left(database, *before, entry);
  }
  index_resource(database, id);
  mark_awaiting_joins(database, id);
}

void mark_missing(Database& database, ResourceId id) {
  database.run("UPDATE resources SET missing = 1 WHERE id = ?", id);
  outdate_derived(database, id);
  mark_awaiting_joins(database, id);
}

void count_crash(Database& database, ResourceId id) {
  database.run("UPDATE resources SET crashes = crashes + 1 WHERE id = ?", id);
}

void touch(Database& database, ResourceId id) {
  database.run("UPDATE resources SET name = name WHERE id = ?", id);
  index_resource(database, id);
  for (const ResourceId derived : find_derived(database, id)) index_resource(database, derived);
}

std::vector<Part> find_parts(Database& database, ResourceId id) {
  return decode_one<std::vector<Part>>(
             database.query("SELECT parts FROM collections WHERE resource = ?", id))
      .value_or(std::vector<Part>());
}

std::optional<Resource> find_resource(Database& database, ResourceId id) {
  Resource found{.id = id};
  auto rows = database.query(R"(
      SELECT source, name, kind, format, status, iif(missing, NULL, error), description, comment,
             files, is_snapshots, owner, ifnull(standing, 'none'),
        (SELECT p.name FROM publications AS p WHERE p.resource = id)
      FROM resources LEFT JOIN descriptions AS d ON d.resource = id
      LEFT JOIN stewardship AS s ON s.resource = id WHERE id = ?)",
                             id);
  if (!rows.next(found.source, found.name, found.kind, found.format, found.status, found.error,
                 found.description, found.source_comment, found.files, found.is_snapshots,
                 found.owner, found.standing, found.published_as)) {
    return std::nullopt;
  }
  found.sensitivity = highest_sensitivity(database, found);

  return found;
}

std::vector<Readable> list_readable(Database& database, std::string_view source) {
  static const std::string sql =
      std::string(select_readable) +
      "source = ? AND NOT missing AND kind IN ('table', 'view') ORDER BY name";
  std::vector<Readable> all;
  auto rows = database.query(sql, source);
  while (auto next = read_readable(database, rows)) all.push_back(*std::move(next));
  return all;
}

std::optional<Readable> find_readable(Database& database, ResourceId id) {
  static const std::string sql = std::string(select_readable) + "id = ?";
  auto rows = database.query(sql, id);
  return read_readable(database, rows);
}

void carry_fingerprint(Database& database, std::string_view source, std::string_view before,
                       std::string_view after) {
  database.run(R"(
      UPDATE resources
      SET fingerprint = ?3, profiled_fingerprint = iif(profiled_fingerprint = ?2, ?3, profiled_fingerprint)
      WHERE source = ?1 AND fingerprint = ?2 AND (kind = 'table' OR id IN (SELECT resource FROM members)))",
               source, before, after);
}

std::vector<Column> list_columns(Database& database, ResourceId id) {
  std::vector<Column> columns;
  auto rows = database.query("SELECT position, name, type FROM columns WHERE resource = ?", id);
  std::size_t position = 0;
  for (Column column; rows.next(position, column.name, column.type);) {
    columns.resize(std::max(columns.size(), position + 1));
    columns[position] = column;
  }
  auto tags = find_tags(database, id);
  std::map<std::string, std::string> descriptions;
  auto notes = database.query(
      "SELECT column_name, description FROM column_descriptions WHERE resource = ?", id);
  for (std::string name, description; notes.next(name, description);)
    descriptions[name] = description;
  for (Column& column : columns) {
    if (const auto found = descriptions.find(column.name); found != descriptions.end())
      column.description = found->second;
    const auto found = tags.find(column.name);
    if (found == tags.end()) continue;
    for (const ColumnTag& tag : found->second)
      column.tags.push_back({tag.name, tag.sensitivity, tag.state});
    std::ranges::sort(column.tags, {}, &TagLabel::name);
  }
  return columns;
}

std::vector<ResourceId> resources_of(Database& database, std::string_view source) {
  return database.values<ResourceId>("SELECT id FROM resources WHERE source = ?", source);
}

}  // namespace dovetail::catalog
