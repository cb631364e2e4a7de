#include "catalog/store/derived_tags.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>
#include "catalog/model/join.h"
#include "catalog/store/column_tags.h"
#include "catalog/store/decoding.h"
#include "catalog/store/lineage.h"
#include "catalog/store/profiles.h"
#include "catalog/store/resources.h"
#include "catalog/store/tag_definitions.h"
#include "catalog/store/tag_matcher.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;

std::vector<KeySketch> examples_of(Database& database, const TagEntry& tag) {
  if (tag.kind != TagKind::value) return {};
  return decode_all<KeySketch>(database.query(R"(
      SELECT sketch FROM tag_decisions AS d
      JOIN columns AS c ON (c.resource, name) = (d.resource, column_name)
      JOIN key_sketches AS k ON (k.resource, k.position) = (c.resource, c.position)
      WHERE tag = ? AND state = 'accepted')",
                                              tag.name));
}

void suggest(Database& database, ResourceId id, const std::string& column, const ColumnTag& tag,
             std::string_view origin) {
  database.run("INSERT OR REPLACE INTO suggested_tags VALUES (?, ?, ?, ?, ?, ?, ?)", id, column,
               tag.name, tag.sensitivity, tag.confidence, tag.reason, origin);
}

// Returns whether a tag may have come or gone.
bool match_column(Database& database, ResourceId id, const ColumnProfile& column,
                  const KeySketch& sketch, const TagMatcher& matcher) {
  // Its values can no longer be judged, so what was found before they were masked stands.
  if (column.masked && matcher.tag().kind != TagKind::value) return false;
  if (const auto tag = matcher.judge(column, sketch)) {
    suggest(database, id, column.name, *tag, "definition");
    return true;
  }
  return database.run(
             "DELETE FROM suggested_tags WHERE (resource, column_name, tag, origin) = (?, ?, ?, "
             "'definition')",
             id, column.name, matcher.tag().name) > 0;
}

void match(Database& database, std::span<const ResourceId> resources,
           std::span<const TagEntry> tags) {
  std::vector<TagMatcher> matchers;
  for (const TagEntry& tag : tags) matchers.emplace_back(tag, examples_of(database, tag));
  if (matchers.empty()) return;
  for (const ResourceId id : resources) {
    const auto tagged = find_profile(database, id);
    if (!tagged) continue;
    bool changed = false;
    auto column = tagged->profile.columns.begin();
    visit_sketches(database, id, [&](const ColumnProfile&, const KeySketch& sketch) {
      for (const TagMatcher& matcher : matchers)
        changed |= match_column(database, id, *column, sketch, matcher);
      ++column;
    });
    if (changed) note_new_tags(database, id);
  }
}

using Attachment = std::tuple<ResourceId, std::string, std::string>;

// Adds the tags of one side that the other lacks.
void carry(Database& database, const JoinSide& from, const JoinSide& to,
           std::map<Attachment, ColumnTag>& carried) {
  auto ours = find_tags(database, from.resource);
  auto theirs = find_tags(database, to.resource);
  for (const auto [source, target] : std::views::zip(from.columns, to.columns)) {
    for (const ColumnTag& tag : ours[source]) {
      if (tag.state == ReviewState::rejected ||
          std::ranges::contains(theirs[target], tag.name, &ColumnTag::name))
        continue;
      carried[{to.resource, target, tag.name}] = {.name = tag.name,
                                                  .sensitivity = tag.sensitivity,
                                                  .confidence = 0.9 * tag.confidence,
                                                  .reason = "a column that it is joined to has it"};
    }
  }
}

}  // namespace

void derive_tags(Database& database, std::span<const ResourceId> resources) {
  match(database, resources, list_tag_definitions(database));
  spread_tags_along_joins(database);
  for (const ResourceId id : resources) mask_sensitive_columns(database, id);
}

void derive_tag(Database& database, const std::string& tag) {
  std::vector<TagEntry> tags = list_tag_definitions(database);
  std::erase_if(tags, [&](const TagEntry& other) { return other.name != tag; });
  if (!tags.empty())
    match(database, database.values<ResourceId>("SELECT resource FROM profiles"), tags);
}

void spread_tags_along_joins(Database& database) {
  std::set<ResourceId> changed;
  std::ranges::copy(database.values<ResourceId>(
                        "DELETE FROM suggested_tags WHERE origin = 'join' RETURNING resource"),
                    std::inserter(changed, changed.end()));
  std::map<Attachment, ColumnTag> carried;
  for (const Join& join : decode_all<Join>(database.query("SELECT decided FROM join_decisions"))) {
    if (join.state != ReviewState::accepted) continue;
    carry(database, join.from, join.to, carried);
    carry(database, join.to, join.from, carried);
  }
  for (const auto& [attachment, tag] : carried) {
    const auto& [id, column, name] = attachment;
    suggest(database, id, column, tag, "join");
    changed.insert(id);
  }
  for (const ResourceId id : changed) note_new_tags(database, id);
}

void note_new_tags(Database& database, ResourceId id) {
  mask_sensitive_columns(database, id);
  for (const ResourceId derived : find_derived(database, id))
    mask_sensitive_columns(database, derived);
  touch(database, id);
}

}  // namespace dovetail::catalog
