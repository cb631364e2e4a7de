#include "catalog/store/dimensions.h"

#include "catalog/store/decoding.h"
#include "catalog/store/encoding.h"

namespace dovetail::catalog {

void save_dimension(Database& database, Dimension& dimension,
                    std::span<const access::ResourceId> origins) {
  dimension.size = dimension.hierarchies.at(0).members.size();
  dimension.id = database
                     .value<Dimension::Id>(R"(
      INSERT INTO dimensions VALUES (ifnull(nullif(?1, 0), random()), ?2, ?3, ?4, ?5, ?6, ?7)
      ON CONFLICT DO UPDATE SET name = ?2, inherits = ?4, version = ?5, size = ?6, hierarchies = ?7 RETURNING id)",
                                           dimension.id, dimension.name, dimension.resource,
                                           dimension.inherits, ++dimension.version, dimension.size,
                                           Blob{encode(dimension.hierarchies)})
                     .value();
  for (const access::ResourceId origin : origins)
    database.run("INSERT INTO dimension_origins VALUES (?, ?)", dimension.id, origin);
}

void delete_dimension(Database& database, Dimension::Id id) {
  database.run("DELETE FROM dimensions WHERE id = ?", id);
}

std::vector<Dimension> list_dimensions(Database& database) {
  std::vector<Dimension> all;
  for (const auto id : database.values<Dimension::Id>("SELECT id FROM dimensions ORDER BY name"))
    all.push_back(find_dimension(database, id).value());
  return all;
}

std::optional<Dimension> find_dimension(Database& database, Dimension::Id id) {
  auto rows = database.query(
      "SELECT name, resource, inherits, version, size FROM dimensions WHERE id = ?", id);
  Dimension found{id};
  if (!rows.next(found.name, found.resource, found.inherits, found.version, found.size))
    return std::nullopt;
  return found;
}

std::vector<Hierarchy> load_hierarchies(Database& database, Dimension::Id id) {
  return decode_one<std::vector<Hierarchy>>(
             database.query("SELECT hierarchies FROM dimensions WHERE id = ?", id))
      .value_or(std::vector<Hierarchy>());
}

std::vector<access::ResourceId> origins_of(Database& database, Dimension::Id id) {
  return database.values<access::ResourceId>(
      "SELECT resource FROM dimension_origins WHERE dimension = ?", id);
}

}  // namespace dovetail::catalog
