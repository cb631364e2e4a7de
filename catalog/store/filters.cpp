#include "catalog/store/filters.h"

#include "catalog/store/encoding.h"

namespace dovetail::catalog {

SavedFilter save_filter(Database& database, SavedFilter filter) {
  filter.id = database
                  .value<SavedFilter::Id>(
                      "INSERT OR REPLACE INTO saved_filters VALUES (ifnull(nullif(?, 0), "
                      "random()), ?, ?, ?, ?, ?) RETURNING id",
                      filter.id, filter.resource, filter.name, filter.owner, filter.is_public,
                      Blob{encode(filter.query)})
                  .value();
  return filter;
}

void delete_filter(Database& database, SavedFilter::Id id) {
  database.run("DELETE FROM saved_filters WHERE id = ?", id);
}

std::optional<SavedFilter> find_filter(Database& database, SavedFilter::Id id) {
  auto rows = database.query(
      "SELECT resource, name, owner, is_public, query FROM saved_filters WHERE id = ?", id);
  SavedFilter filter{id};
  Blob query;
  if (!rows.next(filter.resource, filter.name, filter.owner, filter.is_public, query))
    return std::nullopt;
  decode(query.bytes, filter.query);
  return filter;
}

std::vector<SavedFilter> list_filters(Database& database, access::ResourceId resource,
                                      const std::string& user) {
  std::vector<SavedFilter> filters;
  for (const auto id :
       database.values<SavedFilter::Id>("SELECT id FROM saved_filters WHERE resource = ? AND "
                                        "(is_public OR owner = ?) ORDER BY name",
                                        resource, user))
    filters.push_back(find_filter(database, id).value());
  return filters;
}

}  // namespace dovetail::catalog
