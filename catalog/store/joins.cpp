#include "catalog/store/joins.h"

#include <algorithm>
#include <string>
#include <utility>
#include "catalog/store/decoding.h"
#include "catalog/store/derived_id.h"
#include "catalog/store/encoding.h"

namespace dovetail::catalog {
namespace {

bool is_present(Database& database, const JoinSide& side) {
  return std::ranges::all_of(side.columns, [&](const std::string& column) {
    return database
        .query(R"(
        SELECT 1 FROM columns JOIN resources ON id = resource
        WHERE id = ? AND columns.name = ? AND status = 'ok')",
               side.resource, column)
        .next();
  });
}

std::vector<Join> list_decided_joins(Database& database) {
  std::vector<Join> joins;
  for (const JoinId id : database.values<JoinId>("SELECT id FROM join_decisions")) {
    if (auto join = find_join(database, id)) joins.push_back(*std::move(join));
  }
  return joins;
}

}  // namespace

JoinId id_of(const Join& join) {
  std::vector<std::string> parts;
  for (const JoinSide& side : {std::min(join.from, join.to), std::max(join.from, join.to)}) {
    parts.push_back(std::to_string(std::to_underlying(side.resource)));
    parts.append_range(side.columns);
  }
  return JoinId{derive_id(parts)};
}

void mark_awaiting_joins(Database& database, access::ResourceId id) {
  database.run("INSERT OR REPLACE INTO awaiting_joins (resource) VALUES (?)", id);
}

bool any_awaiting_joins(Database& database) {
  return database.query("SELECT 1 FROM awaiting_joins").next();
}

Awaiting find_awaiting_joins(Database& database) {
  Awaiting awaiting;
  auto rows = database.query("SELECT resource, sequence FROM awaiting_joins ORDER BY sequence");
  for (access::ResourceId id{}; rows.next(id, awaiting.last_note);) awaiting.resources.insert(id);
  return awaiting;
}

void save_suggested_joins(Database& database, std::span<const Join> joins,
                          std::uint64_t last_note) {
  database.run("DELETE FROM awaiting_joins WHERE sequence <= ?", last_note);
  std::set<JoinId> saved;
  for (const Join& join : joins) {
    if (!saved.insert(id_of(join)).second) continue;
    database.run(R"(
        INSERT INTO suggested_joins VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
        SET from_resource = ?2, to_resource = ?3, suggestion = ?4 WHERE suggestion != ?4)",
                 id_of(join), join.from.resource, join.to.resource, Blob{encode(join)});
  }
  for (const JoinId id : database.values<JoinId>("SELECT id FROM suggested_joins")) {
    if (!saved.contains(id)) database.run("DELETE FROM suggested_joins WHERE id = ?", id);
  }
}

std::vector<Join> list_suggested_joins(Database& database) {
  return decode_all<Join>(database.query("SELECT suggestion FROM suggested_joins"));
}

std::uint64_t exchange_orphans(Database& database, JoinId id, std::uint64_t orphans) {
  const auto before =
      database.value<std::uint64_t>("SELECT orphans FROM join_decisions WHERE id = ?", id);
  database.run("UPDATE join_decisions SET orphans = ? WHERE id = ?", orphans, id);
  return before.value_or(orphans);
}

bool is_decided(Database& database, JoinId id) {
  return database.query("SELECT 1 FROM join_decisions WHERE id = ?", id).next();
}

void save_decision(Database& database, Join join, ReviewState state) {
  database.run("DELETE FROM join_decisions WHERE id = ?", id_of(join));
  if (state == ReviewState::suggested) return;
  const Join decided{std::move(join.from), std::move(join.to), join.kind, join.origin, state};
  database.run("INSERT INTO join_decisions VALUES (?, ?, ?, ?, 0)", id_of(decided),
               decided.from.resource, decided.to.resource, Blob{encode(decided)});
}

std::optional<Join> find_join(Database& database, JoinId id) {
  auto suggested =
      decode_one<Join>(database.query("SELECT suggestion FROM suggested_joins WHERE id = ?", id));
  auto decided =
      decode_one<Join>(database.query("SELECT decided FROM join_decisions WHERE id = ?", id));
  if (!decided) return suggested;
  if (suggested) {
    suggested->state = decided->state;
    return suggested;
  }
  if (!is_present(database, decided->from) || !is_present(database, decided->to))
    return std::nullopt;
  decided->stats = {.cardinality = Cardinality::many_one, .known = false};
  return decided;
}

std::vector<JoinEnds> list_join_ends(Database& database,
                                     std::optional<access::ResourceId> resource) {
  auto rows = resource ? database.query(R"(
      SELECT id, from_resource, to_resource FROM suggested_joins WHERE from_resource = ?1 OR to_resource = ?1
      UNION ALL
      SELECT id, from_resource, to_resource FROM join_decisions WHERE from_resource = ?1 OR to_resource = ?1
      ORDER BY id)",
                                        resource)
                       : database.query(R"(
      SELECT id, from_resource, to_resource FROM suggested_joins
      UNION ALL SELECT id, from_resource, to_resource FROM join_decisions ORDER BY id)");
  std::vector<JoinEnds> all;
  for (JoinEnds ends; rows.next(ends.id, ends.first, ends.second);) {
    if (all.empty() || all.back().id != ends.id) all.push_back(ends);
  }
  return all;
}

std::vector<Join> list_joins(Database& database) {
  auto joins =
      decode_all<Join>(database.query("SELECT suggestion FROM suggested_joins WHERE id NOT IN "
                                      "(SELECT id FROM join_decisions) ORDER BY id"));
  std::ranges::move(list_decided_joins(database), std::back_inserter(joins));
  return joins;
}

std::vector<Join> list_accepted_joins(Database& database) {
  std::vector<Join> joins = list_decided_joins(database);
  std::erase_if(joins, [](const Join& join) { return join.state != ReviewState::accepted; });
  return joins;
}

}  // namespace dovetail::catalog
