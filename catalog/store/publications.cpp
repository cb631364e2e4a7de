#include "catalog/store/publications.h"

namespace dovetail::catalog {

void save_publication(Database& database, const Publication& publication) {
  database.run("DELETE FROM publications WHERE resource = ?", publication.resource);

  if (!publication.name.empty())
    database.run("INSERT INTO publications VALUES (?, ?)", publication.resource, publication.name);
}

std::vector<Publication> list_publications(Database& database) {
  std::vector<Publication> all;
  auto rows = database.query("SELECT name, resource FROM publications ORDER BY name");
  for (Publication next; rows.next(next.name, next.resource);) all.push_back(next);
  return all;
}

std::vector<access::ResourceId> published_as(Database& database, std::string_view name) {
  return database.values<access::ResourceId>("SELECT resource FROM publications WHERE name = ?",
                                             name);
}

}  // namespace dovetail::catalog
