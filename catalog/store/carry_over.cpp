#include "catalog/store/carry_over.h"

#include <algorithm>
#include <functional>
#include "catalog/model/unique_names.h"
#include "catalog/store/decoding.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/encoding.h"
#include "catalog/store/joins.h"
#include "catalog/store/objects.h"
#include "catalog/store/resources.h"
#include "catalog/store/users.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;

// Begins the name that a column has between its old one and its new one.
constexpr char in_passing = '\n';

void change_decisions(Database& database, ResourceId id,
                      const std::function<void(JoinSide&)>& change) {
  for (Join& join : decode_all<Join>(database.query(
           "SELECT decided FROM join_decisions WHERE from_resource = ?1 OR to_resource = ?1",
           id))) {
    save_decision(database, join, ReviewState::suggested);
    change(join.from);
    change(join.to);
    if (!is_decided(database, id_of(join))) save_decision(database, join, join.state);
  }
}

// Their columns are made anew with their next profile.
void change_objects(Database& database, ResourceId member,
                    const std::function<void(ResourceId, ObjectDefinition&)>& change) {
  for (const ResourceId id : database.values<ResourceId>(
           "SELECT resource FROM members JOIN data_objects USING (resource) WHERE member = ?",
           member)) {
    ObjectDefinition definition = find_object(database, id).value().definition;
    change(id, definition);
    database.run("UPDATE data_objects SET definition = ?, version = version + 1 WHERE resource = ?",
                 Blob{encode(definition)}, id);
    database.run("UPDATE resources SET fingerprint = ?, error = NULL WHERE id = ?",
                 fingerprint_of(definition.graph), id);
  }
}

void extend_roles(Database& database, ResourceId from, ResourceId to) {
  for (access::Role& role : list_roles(database)) {
    for (std::vector<ResourceId>* named : {&role.data.resources, &role.deny.places.resources}) {
      if (!std::ranges::contains(*named, from) || std::ranges::contains(*named, to)) continue;
      named->push_back(to);
      save_role(database, role);
    }
  }
}

void rename_in(ObjectDefinition& definition, ResourceId id, const std::string& from,
               const std::string& to) {
  for (const Member& member : definition.graph.members) {
    if (member.resource != id) continue;
    for (MemberJoin& join : definition.graph.joins) {
      for (MemberKey* key : {&join.from, &join.to}) {
        if (key->alias == member.alias) std::ranges::replace(key->columns, from, to);
      }
    }
  }
}

// As the object's next profile will have them, if no more than their names has changed.
std::vector<ObjectColumn> columns_of(Database& database, ResourceId object,
                                     const JoinGraph& graph) {
  std::vector<ObjectColumn> columns;
  for (const Member& member : graph.members) {
    for (const std::string& column : database.values<std::string>(R"(
        SELECT member_column FROM columns AS c
        JOIN column_origins AS o ON (o.resource, column_name) = (c.resource, name)
        WHERE c.resource = ? AND member = ? GROUP BY 1 ORDER BY min(position))",
                                                                  object, member.resource))
      columns.push_back({"", member.alias, column});
  }
  name_object_columns(columns);
  return columns;
}

bool is_tagged(Database& database, ResourceId id, const std::string& column) {
  return database
      .query(
          "SELECT 1 FROM column_tags WHERE (resource, column_name) = (?, ?) AND state != "
          "'rejected'",
          id, column)
      .next();
}

// A new name may also displace another member's. Each field stays with its column, and keeps the
// name that views gave it.
void rename_fields(Database& database, ResourceId object, ObjectDefinition& definition,
                   ResourceId id, const std::string& from, const std::string& to) {
  const std::vector<ObjectColumn> before = columns_of(database, object, definition.graph);
  std::vector<ObjectColumn> after = before;
  for (ObjectColumn& each : after) {
    if (each.column == from && definition.graph.member(each.alias).resource == id) each.column = to;
  }
  name_object_columns(after);
  for (FieldChoice& field : definition.fields) {
    const auto found = std::ranges::find(before, field.column, &ObjectColumn::name);
    if (found == before.end()) continue;
    const ObjectColumn& now = after[found - before.begin()];
    if (now.name == field.column) continue;
    const bool goes_by_tag =
        is_tagged(database, definition.graph.member(now.alias).resource, found->column);
    if (field.name.empty() && !goes_by_tag && !field.column.contains(in_passing))
      field.name = field.column;
    field.column = now.name;
  }
}

}  // namespace

void carry_table_over(Database& database, ResourceId from, ResourceId to) {
  for (const char* table :
       {"descriptions", "stewardship", "overrides", "column_descriptions", "tag_decisions",
        "access_requests", "schedules", "history", "publications", "saved_filters"}) {
    database.run(std::string("UPDATE OR IGNORE ") + table + " SET resource = ? WHERE resource = ?",
                 to, from);
  }
  database.run(
      "UPDATE resources SET first_seen = (SELECT first_seen FROM resources WHERE id = ?) WHERE id "
      "= ?",
      from, to);
  change_decisions(database, from, [&](JoinSide& side) {
    side.resource = side.resource == from ? to : side.resource;
  });
  change_objects(database, from, [&](ResourceId /*object*/, ObjectDefinition& definition) {
    for (Member& member : definition.graph.members)
      member.resource = member.resource == from ? to : member.resource;
  });
  // A view still reads the old file.
  for (const char* table : {"members", "column_origins"}) {
    database.run(
        std::string("UPDATE OR REPLACE ") + table +
            " SET member = ? WHERE member = ? AND resource IN (SELECT resource FROM data_objects)",
        to, from);
  }
  extend_roles(database, from, to);
  note_rules_changed(database);
  touch(database, from);
  note_new_tags(database, to);
}

void carry_column_over(Database& database, ResourceId id, const std::string& from,
                       const std::string& to) {
  change_objects(database, id, [&](ResourceId object, ObjectDefinition& definition) {
    rename_fields(database, object, definition, id, from, to);
    rename_in(definition, id, from, to);
  });
  for (const char* table : {"column_descriptions", "tag_decisions"}) {
    database.run(std::string("UPDATE OR IGNORE ") + table +
                     " SET column_name = ? WHERE resource = ? AND column_name = ?",
                 to, id, from);
  }
  change_decisions(database, id, [&](JoinSide& side) {
    if (side.resource == id) std::ranges::replace(side.columns, from, to);
  });
  database.run(
      "UPDATE OR IGNORE column_origins SET member_column = ? WHERE member = ? AND member_column = "
      "?",
      to, id, from);
  note_new_tags(database, id);
}

void rename_columns(Database& database, ResourceId id,
                    const std::map<std::string, std::string>& names) {
  // By way of names that no column has, since two may trade theirs.
  for (const auto& [from, to] : names) carry_column_over(database, id, from, in_passing + from);
  for (const auto& [from, to] : names) carry_column_over(database, id, in_passing + from, to);
  // Its tags now belong to columns that only its next profile will have, so access must wait for
  // that.
  database.run("UPDATE resources SET profiled_fingerprint = NULL WHERE id = ?", id);
}

}  // namespace dovetail::catalog
