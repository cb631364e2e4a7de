#include "catalog/store/notes.h"

#include <map>
#include "catalog/store/derived_tags.h"
#include "catalog/store/search.h"

namespace dovetail::catalog {

using access::ResourceId;

std::vector<Column> list_column_notes(Database& database, ResourceId id) {
  std::map<std::string, Column> by_name;
  std::string name;
  auto descriptions = database.query(
      "SELECT column_name, description FROM column_descriptions WHERE resource = ?", id);
  for (std::string description; descriptions.next(name, description);)
    by_name[name].description = description;
  auto decisions = database.query(
      "SELECT column_name, tag, sensitivity, state FROM tag_decisions WHERE resource = ? AND "
      "column_name != '' ORDER BY 1, 2",
      id);
  for (TagLabel tag; decisions.next(name, tag.name, tag.sensitivity, tag.state);)
    by_name[name].tags.push_back(tag);
  std::vector<Column> columns;
  for (auto& [own_name, column] : by_name) columns.emplace_back(std::move(column)).name = own_name;
  return columns;
}

void save_description(Database& database, ResourceId id, std::string_view description) {
  database.run("INSERT OR REPLACE INTO descriptions VALUES (?, ?)", id, description);
  database.run("UPDATE data_objects SET version = version + 1 WHERE resource = ?", id);
  index_resource(database, id);
}

void save_stewardship(Database& database, ResourceId id, std::string_view owner,
                      Standing standing) {
  database.run("INSERT OR REPLACE INTO stewardship VALUES (?, ?, ?)", id, owner, standing);
}

void save_column_description(Database& database, ResourceId id, std::string_view column,
                             std::string_view description) {
  database.run("INSERT OR REPLACE INTO column_descriptions VALUES (?, ?, ?)", id, column,
               description);
  index_resource(database, id);
}

void save_tag_decision(Database& database, ResourceId id, std::string_view column,
                       const TagLabel& tag) {
  database.run("DELETE FROM tag_decisions WHERE (resource, column_name, tag) = (?, ?, ?)", id,
               column, tag.name);
  if (tag.state != ReviewState::suggested)
    database.run("INSERT INTO tag_decisions VALUES (?, ?, ?, ?, ?)", id, column, tag.name,
                 tag.sensitivity, tag.state);
  note_new_tags(database, id);
}

std::vector<TagLabel> list_resource_tags(Database& database, ResourceId id) {
  std::vector<TagLabel> tags;
  auto rows = database.query(
      "SELECT tag, sensitivity, state FROM tag_decisions WHERE resource = ? AND column_name = '' "
      "ORDER BY tag",
      id);
  for (TagLabel tag; rows.next(tag.name, tag.sensitivity, tag.state);) tags.push_back(tag);
  return tags;
}

}  // namespace dovetail::catalog
