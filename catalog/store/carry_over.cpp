#include "catalog/store/carry_over.h"

#include <algorithm>
#include <functional>
#include "catalog/store/encoding.h"
#include "catalog/store/joins.h"
#include "catalog/store/objects.h"
#include "catalog/store/resources.h"
#include "catalog/store/users.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;

void change_decisions(Database& database, ResourceId id,
                      const std::function<void(JoinSide&)>& change) {
  for (const std::string& bytes : database.values<std::string>(
           "SELECT decided FROM join_decisions WHERE from_resource = ?1 OR to_resource = ?1", id)) {
    Join join;
    decode(bytes, join);
    save_decision(database, join, ReviewState::suggested);
    change(join.from);
    change(join.to);
    save_decision(database, join, join.state);
  }
}

// Their columns are made anew with their next profile.
void change_objects(Database& database, ResourceId member,
                    const std::function<void(ObjectDefinition&)>& change) {
  for (const ResourceId id : database.values<ResourceId>(
           "SELECT resource FROM members JOIN data_objects USING (resource) WHERE member = ?",
           member)) {
    ObjectDefinition definition = find_object(database, id).value().definition;
    change(definition);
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

// The fields that come from the column follow it, and keep the names that views gave them.
void rename_fields(Database& database, ResourceId id, const std::string& from,
                   const std::string& to) {
  auto rows = database.query(R"(
      SELECT resource, column_name FROM column_origins JOIN data_objects USING (resource)
      WHERE member = ? AND member_column = ?)",
                             id, from);
  std::string column;
  for (ResourceId object{}; rows.next(object, column);) {
    ObjectDefinition definition = find_object(database, object).value().definition;
    for (FieldChoice& field : definition.fields) {
      if (field.column == column) field = {to, field.name.empty() ? column : field.name};
    }
    database.run("UPDATE data_objects SET definition = ? WHERE resource = ?",
                 Blob{encode(definition)}, object);
  }
}

}  // namespace

void carry_table_over(Database& database, ResourceId from, ResourceId to) {
  for (const char* table : {"descriptions", "stewardship", "overrides", "column_descriptions",
                            "tag_decisions", "access_requests", "schedules", "history"}) {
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
  change_objects(database, from, [&](ObjectDefinition& definition) {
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
  touch(database, to);
}

void carry_column_over(Database& database, ResourceId id, const std::string& from,
                       const std::string& to) {
  for (const char* table : {"column_descriptions", "tag_decisions"}) {
    database.run(std::string("UPDATE OR IGNORE ") + table +
                     " SET column_name = ? WHERE resource = ? AND column_name = ?",
                 to, id, from);
  }
  change_decisions(database, id, [&](JoinSide& side) {
    if (side.resource == id) std::ranges::replace(side.columns, from, to);
  });
  rename_fields(database, id, from, to);
  change_objects(database, id,
                 [&](ObjectDefinition& definition) { rename_in(definition, id, from, to); });
  database.run(
      "UPDATE OR IGNORE column_origins SET member_column = ? WHERE member = ? AND member_column = "
      "?",
      to, id, from);
  touch(database, id);
}

}  // namespace dovetail::catalog
