#include "catalog/store/objects.h"

#include "catalog/model/failure.h"
#include "catalog/store/decoding.h"
#include "catalog/store/derived_id.h"
#include "catalog/store/encoding.h"
#include "catalog/store/forgetting.h"
#include "catalog/store/lineage.h"
#include "catalog/store/notes.h"
#include "catalog/store/resources.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;

// The join alone, as a graph of its two members.
std::string basis_of(const JoinGraph& graph, std::size_t index) {
  MemberJoin join = graph.joins.at(index);
  join.type = JoinType::inner;
  return encode(JoinGraph{{graph.member(join.from.alias), graph.member(join.to.alias)}, {join}});
}

bool drops_member(const JoinGraph& before, const JoinGraph& after) {
  return std::ranges::any_of(before.members, [&](const Member& member) {
    return !std::ranges::contains(after.members, member.resource, &Member::resource);
  });
}

}  // namespace

ResourceId save_object(Database& database, std::optional<ResourceId> id, const DataObject& object,
                       std::span<const ObjectColumn> columns) {
  const JoinGraph& graph = object.definition.graph;
  if (id && drops_member(find_object(database, *id).value().definition.graph, graph))
    forget_past(database, *id);
  if (id && find_object(database, *id).value().definition.graph != graph)
    forget_derived(database, *id);
  const ResourceId saved =
      database
          .value<ResourceId>(R"(
      INSERT INTO resources (id, source, locator, name, kind, format, bytes, fingerprint)
      VALUES (ifnull(?1, random()), (SELECT source FROM resources WHERE id = ?2), '', ?3,
              'data_object', 'join', 0, ?4)
      ON CONFLICT DO UPDATE SET source = excluded.source, name = ?3, fingerprint = ?4,
                                error = iif(fingerprint = ?4, error, NULL)
      RETURNING id)",
                             id, graph.members.front().resource, object.name, fingerprint_of(graph))
          .value();
  database.run(R"(
      INSERT INTO data_objects VALUES (?1, 0, ?2, ?3) ON CONFLICT DO UPDATE SET definition = ?3)",
               saved, object.owner, Blob{encode(object.definition)});
  save_columns(database, saved, columns);
  save_lineage(database, saved, graph, columns);
  save_description(database, saved, object.description);
  return saved;
}

void save_columns(Database& database, ResourceId id, std::span<const ObjectColumn> columns) {
  database.run("DELETE FROM columns WHERE resource = ?", id);
  for (std::size_t position = 0; const ObjectColumn& column : columns)
    database.run("INSERT INTO columns VALUES (?, ?, ?, ?)", id, column.name, position++,
                 column.type);
}

void delete_object(Database& database, ResourceId id) {
  if (database
          .query("SELECT 1 FROM members WHERE member = ?1 UNION ALL SELECT 1 FROM "
                 "dimension_origins WHERE resource = ?1",
                 id)
          .next())
    throw Conflict("a view or a dimension is made from it; delete that first");
  database.run("DELETE FROM search WHERE rowid = ?", id);
  database.run("DELETE FROM resources WHERE id = ?", id);
}

std::optional<DataObject> find_object(Database& database, ResourceId id) {
  auto rows = database.query(R"(
      SELECT name, description, definition, version, owner
      FROM data_objects JOIN descriptions USING (resource) JOIN resources ON id = resource
      WHERE id = ?)",
                             id);
  DataObject object;
  Blob definition;
  if (!rows.next(object.name, object.description, definition, object.version, object.owner))
    return std::nullopt;
  decode(definition.bytes, object.definition);
  return object;
}

std::string fingerprint_of(const JoinGraph& graph) {
  return std::to_string(derive_id(std::array{encode(graph)}));
}

void check_not_stale(Database& database, ResourceId id) {
  const Readable object = find_readable(database, id).value();
  if (!object.current)
    throw Conflict("the profile of " + object.entry.name +
                   " is stale or missing; profile it first");
}

void save_measure(Database& database, ResourceId id, const JoinGraph& graph, std::size_t join,
                  const JoinMeasure& measure) {
  database.run(R"(
      INSERT INTO join_measures VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT DO UPDATE SET exact = ?3, measure = ?4 WHERE NOT exact)",
               id, Blob{basis_of(graph, join)}, measure.exact, Blob{encode(measure)});
}

void delete_measures(Database& database, ResourceId id) {
  database.run("DELETE FROM join_measures WHERE resource = ?", id);
}

std::optional<JoinMeasure> find_measure(Database& database, ResourceId id, const JoinGraph& graph,
                                        std::size_t join) {
  return decode_one<JoinMeasure>(
      database.query("SELECT measure FROM join_measures WHERE resource = ? AND basis = ?", id,
                     Blob{basis_of(graph, join)}));
}

std::vector<ResourceId> objects_called(Database& database, std::string_view name) {
  return database.values<ResourceId>(
      "SELECT id FROM data_objects CROSS JOIN resources ON id = resource WHERE name = ? COLLATE "
      "NOCASE",
      name);
}

}  // namespace dovetail::catalog
