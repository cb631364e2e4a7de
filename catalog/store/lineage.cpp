#include "catalog/store/lineage.h"

#include "catalog/store/objects.h"

namespace dovetail::catalog {

using access::ResourceId;

void save_lineage(Database& database, ResourceId id, const JoinGraph& graph,
                  std::span<const ObjectColumn> columns) {
  database.run("DELETE FROM members WHERE resource = ?", id);
  database.run("DELETE FROM column_origins WHERE resource = ?", id);
  for (const Member& member : graph.members) {
    database.run("INSERT OR IGNORE INTO members VALUES (?, ?)", id, member.resource);
  }
  for (const ObjectColumn& column : columns) {
    const ResourceId member = graph.member(column.alias).resource;
    database.run(R"(
        INSERT OR IGNORE INTO column_origins SELECT ?1, ?2, ?3, ?4
        UNION SELECT ?1, ?2, member, member_column FROM column_origins
              WHERE resource = ?3 AND column_name = ?4)",
                 id, column.name, member, column.column);
  }
}

std::vector<ResourceId> find_lineage(Database& database, ResourceId id) {
  return database.values<ResourceId>(R"(
      WITH RECURSIVE made_from (id) AS (
        SELECT member FROM members WHERE resource = ?
        UNION SELECT member FROM members JOIN made_from ON resource = id)
      SELECT id FROM made_from CROSS JOIN resources USING (id) ORDER BY source, name)",
                                     id);
}

std::vector<ResourceId> find_derived(Database& database, ResourceId id) {
  return database.values<ResourceId>(R"(
      WITH RECURSIVE derived (id) AS (
        SELECT resource FROM members WHERE member = ?
        UNION SELECT resource FROM members JOIN derived ON member = id)
      SELECT id FROM derived)",
                                     id);
}

void outdate_derived(Database& database, ResourceId id) {
  for (const ResourceId derived : find_derived(database, id)) {
    database.run(R"(
        UPDATE resources SET profiled_fingerprint = ''
        WHERE id = ? AND profiled_fingerprint IS NOT NULL)",
                 derived);
    delete_measures(database, derived);
  }
}

void save_view_files(Database& database, ResourceId id, std::span<const std::string> files) {
  database.run("DELETE FROM view_files WHERE resource = ?", id);
  for (const std::string& file : files)
    database.run("INSERT OR IGNORE INTO view_files VALUES (?, ?)", id, file);
}

std::vector<std::string> list_view_files(Database& database, ResourceId id) {
  return database.values<std::string>("SELECT file FROM view_files WHERE resource = ?", id);
}

}  // namespace dovetail::catalog
