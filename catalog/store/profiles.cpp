#include "catalog/store/profiles.h"

#include <algorithm>
#include <utility>
#include "catalog/model/mask.h"
#include "catalog/store/column_tags.h"
#include "catalog/store/encoding.h"
#include "catalog/store/history.h"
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
  if (!changed) return;
  database.run("UPDATE profiles SET profile = ? WHERE resource = ?", Blob{encode(tagged->profile)},
               id);
  forget_means(database, id, sensitive);
}

}  // namespace dovetail::catalog
