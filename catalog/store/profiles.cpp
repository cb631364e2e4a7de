#include "catalog/store/profiles.h"

#include <algorithm>
#include <utility>

#include "catalog/model/mask.h"
#include "catalog/store/encoding.h"
#include "catalog/store/joins.h"
#include "catalog/store/lineage.h"
#include "catalog/store/resources.h"
#include "catalog/store/search.h"

namespace dovetail::catalog {

using access::ResourceId;

namespace {

ColumnProfile outline_of(ColumnProfile column) {
  column.top_values.clear();
  column.shapes.clear();
  column.sample.clear();
  column.numbers.reset();
  column.distribution.reset();
  column.near_type.reset();
  return column;
}

}  // namespace

ProfileRecord make_record(TaggedProfile tagged, std::vector<KeySketch> sketches) {
  ProfileRecord record{.rows = tagged.profile.rows,
                       .header_in_doubt = tagged.profile.reading.header_in_doubt,
                       .profile = encode(tagged.profile)};
  record.bytes = record.profile.size();
  for (std::size_t position = 0; position < tagged.profile.columns.size(); ++position) {
    const ColumnProfile outline = outline_of(std::move(tagged.profile.columns[position]));
    const KeySketch sketch = std::move(sketches.at(position));  // Freed one by one.
    record.columns.push_back({outline.name, outline.type, std::move(tagged.tags.at(position)),
                              encode(outline), encode(sketch)});
    record.bytes += record.columns.back().sketch.size();
  }
  return record;
}

void save_profile(Database& database, ResourceId id, std::string_view fingerprint,
                  ProfileRecord record) {
  database.run(R"(
      UPDATE resources SET profiled_fingerprint = ?, header_in_doubt = ?, rows = ?, columns = ?,
                           error = NULL, crashes = 0, last_read = strftime('%FT%H:%M:%fZ')
      WHERE id = ?)",
               fingerprint, record.header_in_doubt, record.rows, record.columns.size(), id);
  database.run("INSERT OR REPLACE INTO profiles VALUES (?, ?)", id, Blob{record.profile});
  database.run("DELETE FROM columns WHERE resource = ?", id);
  database.run("DELETE FROM key_sketches WHERE resource = ?", id);
  database.run("DELETE FROM suggested_tags WHERE resource = ?", id);
  for (std::size_t position = 0; position < record.columns.size(); ++position) {
    const auto column = std::move(record.columns[position]);  // Freed one by one.
    database.run("INSERT INTO columns VALUES (?, ?, ?, ?)", id, column.name, position, column.type);
    database.run("INSERT INTO key_sketches VALUES (?, ?, ?, ?)", id, position, Blob{column.outline},
                 Blob{column.sketch});
    for (const ColumnTag& tag : column.tags) {
      database.run("INSERT INTO suggested_tags VALUES (?, ?, ?, ?, ?, ?, 'profile')", id,
                   column.name, tag.name, tag.sensitivity, tag.confidence, tag.reason);
    }
  }
  index_resource(database, id);
  if (find_lineage(database, id).empty()) mark_awaiting_joins(database, id);
}

void save_failure(Database& database, ResourceId id, std::string_view error) {
  const auto changed =
      database.run("UPDATE resources SET error = ?1 WHERE id = ?2 AND error IS NOT ?1", error, id);
  if (changed == 0) return;
  outdate_derived(database, id);
  mark_awaiting_joins(database, id);
}

std::map<std::string, std::vector<ColumnTag>> find_tags(Database& database, ResourceId id) {
  std::map<std::string, std::vector<ColumnTag>> by_column;
  auto rows = database.query(
      "SELECT column_name, tag, sensitivity, confidence, state, reason FROM column_tags WHERE "
      "resource = ?",
      id);
  std::string name;
  for (ColumnTag tag;
       rows.next(name, tag.name, tag.sensitivity, tag.confidence, tag.state, tag.reason);) {
    std::vector<ColumnTag>& tags = by_column[name];
    const auto same = std::ranges::find(tags, tag.name, &ColumnTag::name);
    if (same == tags.end())
      tags.push_back(tag);
    else if (tag.confidence > same->confidence)
      *same = tag;
  }
  for (auto& [column, tags] : by_column)
    std::ranges::sort(tags, {},
                      [](const ColumnTag& tag) { return std::pair(-tag.confidence, tag.name); });
  return by_column;
}

std::optional<TaggedProfile> find_profile(Database& database, ResourceId id) {
  auto rows = database.query("SELECT profile FROM profiles WHERE resource = ?", id);
  Blob blob;
  if (!rows.next(blob)) return std::nullopt;
  TaggedProfile tagged;
  decode(blob.bytes, tagged.profile);
  auto tags = find_tags(database, id);
  for (const ColumnProfile& column : tagged.profile.columns)
    tagged.tags.push_back(std::move(tags[column.name]));
  tagged.stale = !find_readable(database, id).value().current;
  return tagged;
}

std::uint64_t visit_sketches(Database& database, ResourceId id,
                             const std::function<void(const ColumnProfile&, KeySketch)>& visit) {
  auto rows = database.query(
      "SELECT outline, sketch FROM key_sketches WHERE resource = ? ORDER BY position", id);
  for (Blob outline_blob, sketch_blob; rows.next(outline_blob, sketch_blob);) {
    ColumnProfile outline;
    KeySketch sketch;
    decode(outline_blob.bytes, outline);
    decode(sketch_blob.bytes, sketch);
    visit(outline, std::move(sketch));
  }
  return database.value<std::uint64_t>("SELECT rows FROM resources WHERE id = ?", id).value_or(0);
}

void forget_profile(Database& database, ResourceId id) {
  database.run("UPDATE derivations SET extract = x'00' WHERE resource = ?", id);
  database.run("DELETE FROM profiles WHERE resource = ?", id);
  database.run("DELETE FROM key_sketches WHERE resource = ?", id);
  database.run(
      "UPDATE resources SET profiled_fingerprint = NULL, error = NULL, rows = NULL WHERE id = ?",
      id);
  database.run("DELETE FROM jobs WHERE resource = ? AND type = 'export' AND status = 'success'",
               id);
  database.run(R"(
      UPDATE jobs SET report = NULL, error = iif(error IS NULL, NULL, 'it failed')
      WHERE resource = ?)",
               id);
}

void forget_past(Database& database, ResourceId id) {
  forget_profile(database, id);
  database.run("DELETE FROM history WHERE resource = ?", id);
  database.run("DELETE FROM findings WHERE resource = ?1 OR other = ?1", id);
  database.run("DELETE FROM join_measures WHERE resource = ?", id);
  database.run("DELETE FROM suggested_joins WHERE from_resource = ?1 OR to_resource = ?1", id);
  if (!database
           .value<bool>("SELECT header_in_doubt OR kind != 'table' FROM resources WHERE id = ?", id)
           .value())
    return;
  database.run("DELETE FROM suggested_tags WHERE resource = ?", id);
  database.run(
      "DELETE FROM columns WHERE resource = ?1 AND (SELECT header_in_doubt FROM resources WHERE id "
      "= ?1)",
      id);
  index_resource(database, id);
}

std::vector<ResourceId> purge(Database& database, const std::vector<ResourceId>& resources) {
  std::vector<ResourceId> all = resources;
  for (const ResourceId id : resources)
    std::ranges::copy(find_derived(database, id), std::back_inserter(all));
  for (const ResourceId id : all) forget_past(database, id);
  for (const ResourceId id : resources)
    database.run(
        "DELETE FROM dimensions WHERE id IN (SELECT dimension FROM dimension_origins WHERE "
        "resource = ?)",
        id);
  // The index keeps what was deleted from it until its parts are merged.
  database.run("INSERT INTO search (search) VALUES ('optimize')");
  return all;
}

void mask_sensitive_columns(Database& database, ResourceId id) {
  const auto sensitive = database.values<std::string>(
      "SELECT column_name FROM column_tags WHERE resource = ? AND sensitivity = 'high' AND state "
      "!= 'rejected'",
      id);
  auto tagged = sensitive.empty() ? std::nullopt : find_profile(database, id);
  if (!tagged) return;
  bool changed = false;
  for (std::size_t position = 0; position < tagged->profile.columns.size(); ++position) {
    ColumnProfile& column = tagged->profile.columns[position];
    if (column.masked || !std::ranges::contains(sensitive, column.name)) continue;
    mask(column);
    changed = true;
    database.run("UPDATE key_sketches SET outline = ? WHERE resource = ? AND position = ?",
                 Blob{encode(outline_of(column))}, id, position);
  }
  if (changed)
    database.run("UPDATE profiles SET profile = ? WHERE resource = ?",
                 Blob{encode(tagged->profile)}, id);
}

void visit_undecided_tags(Database& database, const Visitor<const UndecidedTag&>& visit) {
  auto rows = database.query(R"(
      SELECT resource, column_name, tag, sensitivity, confidence, reason, confidence * CASE sensitivity
          WHEN 'high' THEN 1.2 WHEN 'medium' THEN 1 WHEN 'low' THEN 0.85 ELSE 0.6 END AS urgency
      FROM own_tags CROSS JOIN resources ON id = resource
      WHERE state = 'suggested' AND kind = 'table' AND NOT missing
      ORDER BY urgency DESC, name, column_name, tag)");
  UndecidedTag each;
  ColumnTag& tag = each.tag;
  while (rows.next(each.resource, each.column, tag.name, tag.sensitivity, tag.confidence,
                   tag.reason, each.urgency) &&
         visit(each)) {
  }
}

}  // namespace dovetail::catalog
