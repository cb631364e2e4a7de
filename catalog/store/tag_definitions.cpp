#include "catalog/store/tag_definitions.h"

#include "catalog/store/decoding.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/encoding.h"

namespace dovetail::catalog {
namespace {

std::vector<access::ResourceId> resources_with(Database& database, const std::string& tag) {
  return database.values<access::ResourceId>("SELECT DISTINCT resource FROM own_tags WHERE tag = ?",
                                             tag);
}

}  // namespace

std::vector<TagDomain> list_tag_domains(Database& database) {
  std::vector<TagDomain> domains;
  auto rows = database.query("SELECT name, description FROM tag_domains ORDER BY name");
  for (TagDomain domain; rows.next(domain.name, domain.description);) domains.push_back(domain);
  return domains;
}

std::vector<TagEntry> list_tag_definitions(Database& database) {
  return decode_all<TagEntry>(
      database.query("SELECT definition FROM tag_definitions ORDER BY name"));
}

void save_tag_domain(Database& database, const TagDomain& domain) {
  database.run("INSERT OR REPLACE INTO tag_domains VALUES (?, ?)", domain.name, domain.description);
}

void delete_tag_domain(Database& database, const std::string& name) {
  database.run("DELETE FROM tag_domains WHERE name = ?", name);
}

void save_tag_definition(Database& database, const TagEntry& tag) {
  database.run("INSERT OR REPLACE INTO tag_definitions VALUES (?, ?)", tag.name, Blob{encode(tag)});
  database.run("UPDATE suggested_tags SET sensitivity = ? WHERE tag = ?", tag.sensitivity,
               tag.name);
  database.run("UPDATE tag_decisions SET sensitivity = ? WHERE tag = ?", tag.sensitivity, tag.name);
  for (const access::ResourceId id : resources_with(database, tag.name))
    note_new_tags(database, id);
}

void delete_tag_definition(Database& database, const std::string& name) {
  const auto tagged = resources_with(database, name);
  database.run("DELETE FROM tag_definitions WHERE name = ?", name);
  database.run("DELETE FROM suggested_tags WHERE tag = ?", name);
  database.run("DELETE FROM tag_decisions WHERE tag = ?", name);
  for (const access::ResourceId id : tagged) note_new_tags(database, id);
}

}  // namespace dovetail::catalog
