#include "catalog/store/forgetting.h"

#include <algorithm>
#include "catalog/store/lineage.h"
#include "catalog/store/objects.h"
#include "catalog/store/search.h"

namespace dovetail::catalog {

using access::ResourceId;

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
  delete_measures(database, id);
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
  for (const ResourceId id : resources) all.append_range(find_derived(database, id));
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

void forget_derived(Database& database, ResourceId id) {
  for (const ResourceId derived : find_derived(database, id)) forget_past(database, derived);
}

}  // namespace dovetail::catalog
