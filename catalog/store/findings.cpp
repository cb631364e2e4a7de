#include "catalog/store/findings.h"

#include <array>
#include "catalog/model/ids.h"
#include "catalog/store/derived_id.h"

namespace dovetail::catalog {

using access::ResourceId;

Unchecked find_unchecked(Database& database) {
  Unchecked unchecked;
  auto rows = database.query(R"(
      SELECT resource, revision FROM changed CROSS JOIN resources ON id = resource
      WHERE revision > (SELECT checked FROM revisions) ORDER BY revision)");
  for (ResourceId id{}; rows.next(id, unchecked.revision);) unchecked.resources.push_back(id);
  return unchecked;
}

void note_checked(Database& database, std::uint64_t revision) {
  database.run("UPDATE revisions SET checked = max(checked, ?)", revision);
}

std::vector<ResourceId> list_missing(Database& database) {
  return database.values<ResourceId>("SELECT id FROM resources WHERE missing AND kind = 'table'");
}

bool is_still_listed(Database& database, ResourceId id) {
  return database
      .query("SELECT 1 FROM resources JOIN file_schemas USING (source, locator) WHERE id = ?", id)
      .next();
}

void raise_finding(Database& database, const Finding& finding) {
  const auto text_of = [](std::optional<ResourceId> id) { return id ? id_text(*id) : ""; };
  const std::array parts{std::string(name_of(finding.kind)),
                         finding.source,
                         text_of(finding.resource),
                         text_of(finding.other),
                         finding.column,
                         finding.basis};
  database.run(R"(
      INSERT OR IGNORE INTO findings (identity, kind, message, column_name, former_column, source, resource, other)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?))",
               derive_id(parts), finding.kind, finding.message, finding.column,
               finding.former_column, finding.source, finding.resource, finding.other);
}

void acknowledge_finding(Database& database, FindingId id, std::string_view user) {
  database.run("UPDATE findings SET acknowledged_by = ? WHERE id = ?", user, id);
}

std::optional<Finding> find_finding(Database& database, FindingId id) {
  Finding found{.id = id};
  auto rows = database.query(R"(
      SELECT f.kind, message, column_name, former_column, f.source, resource, other, name, created_at, acknowledged_by
      FROM findings AS f LEFT JOIN resources ON resources.id = resource WHERE f.id = ?)",
                             id);
  if (!rows.next(found.kind, found.message, found.column, found.former_column, found.source,
                 found.resource, found.other, found.resource_name, found.created_at,
                 found.acknowledged_by)) {
    return std::nullopt;
  }
  return found;
}

void visit_findings(Database& database, const FindingFilter& filter, std::optional<FindingId> after,
                    const Visitor<Finding>& visit) {
  auto rows =
      database.query(R"(
      SELECT id FROM findings
      WHERE sequence < ifnull((SELECT sequence FROM findings WHERE id = ?), 0x7fffffffffffffff)
      AND (? OR acknowledged_by IS NULL) AND kind = ifnull(?, kind) AND source = ifnull(?, source)
      AND resource IS ifnull(?, resource)
      ORDER BY sequence DESC)",
                     after, filter.with_acknowledged, filter.kind, filter.source, filter.resource);
  for (FindingId id{}; rows.next(id);) {
    if (!visit(find_finding(database, id).value())) return;
  }
}

std::vector<FindingId> unsent_findings(Database& database, std::size_t most) {
  return database.values<FindingId>(
      "SELECT id FROM findings WHERE NOT sent ORDER BY sequence LIMIT ?", most);
}

void mark_sent(Database& database, FindingId id) {
  database.run("UPDATE findings SET sent = 1 WHERE id = ?", id);
}

void prune_findings(Database& database, std::uint64_t days) {
  database.run(
      "DELETE FROM findings WHERE acknowledged_by NOT NULL AND unixepoch() - unixepoch(created_at) "
      "> 86400 * ?",
      days);
}

}  // namespace dovetail::catalog
