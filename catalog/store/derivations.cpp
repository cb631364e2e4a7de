#include "catalog/store/derivations.h"

#include <algorithm>
#include "catalog/store/derived_id.h"
#include "catalog/store/encoding.h"
#include "catalog/store/forgetting.h"
#include "catalog/store/lineage.h"
#include "catalog/store/objects.h"
#include "catalog/store/resources.h"

namespace dovetail::catalog {

using access::ResourceId;

ResourceId save_derived(Database& database, std::optional<ResourceId> id, const Derived& derived,
                        std::span<const Term> columns) {
  const Derivation& definition = derived.definition;
  const std::string bytes = encode(definition);
  if (id && find_derivation(database, *id).value().definition != definition) {
    forget_past(database, *id);
    forget_derived(database, *id);
  }
  const ResourceId saved =
      database
          .value<ResourceId>(R"(
      INSERT INTO resources (id, source, locator, name, kind, format, bytes, fingerprint)
      VALUES (ifnull(?1, random()), (SELECT source FROM resources WHERE id = ?2), '', ?3, 'derived', ?4, 0, ?5)
      ON CONFLICT DO UPDATE SET source = excluded.source, name = ?3, format = ?4, fingerprint = ?5
      RETURNING id)",
                             id, definition.inputs.front().resource,
                             derived.schema + '.' + derived.name,
                             std::string_view(definition.is_stored ? "extract" : "query"),
                             std::to_string(derive_id(std::array{bytes})))
          .value();
  database.run(R"(
      INSERT INTO derivations (resource, schema, is_valid, owner, definition) VALUES (?1, ?2, ?3, ?4, ?5)
      ON CONFLICT DO UPDATE SET schema = ?2, is_valid = ?3, definition = ?5)",
               saved, derived.schema, derived.is_valid, derived.owner, Blob{bytes});
  std::vector<ObjectColumn> listed;
  for (const Term& column : columns)
    listed.push_back({.name = column.name, .type = column.type.type});
  save_columns(database, saved, listed);
  save_origins(database, saved, definition, columns);
  touch(database, saved);
  return saved;
}

void save_origins(Database& database, ResourceId id, const Derivation& definition,
                  std::span<const Term> columns) {
  const auto alias_of = [](ResourceId input) { return std::to_string(std::to_underlying(input)); };
  JoinGraph inputs;
  for (const DerivationInput& input : definition.inputs)
    inputs.members.push_back({alias_of(input.resource), input.resource});
  std::vector<ObjectColumn> origins;
  for (const Term& column : columns) {
    for (const auto& [input, name] : column.origins)
      origins.push_back({column.name, alias_of(input), name});
  }
  save_lineage(database, id, inputs, origins);
}

void save_extract(Database& database, ResourceId id, const Extract& extract) {
  database.run("UPDATE derivations SET extract = ? WHERE resource = ?",
               Blob{encode(std::optional(extract))}, id);
}

std::optional<Derived> find_derivation(Database& database, ResourceId id) {
  auto rows = database.query(R"(
      SELECT schema, substr(name, length(schema) + 2), is_valid, owner, definition, extract
      FROM derivations JOIN resources ON id = resource WHERE id = ?)",
                             id);
  Derived derived;
  Blob definition;
  Blob extract;
  if (!rows.next(derived.schema, derived.name, derived.is_valid, derived.owner, definition,
                 extract))
    return std::nullopt;
  decode(definition.bytes, derived.definition);
  decode(extract.bytes, derived.extract);
  return derived;
}

std::vector<ResourceId> derived_called(Database& database, std::string_view name) {
  return database.values<ResourceId>(
      "SELECT id FROM derivations CROSS JOIN resources ON id = resource WHERE name = ? COLLATE "
      "NOCASE",
      name);
}

bool feeds_valid_table(Database& database, ResourceId id) {
  const auto is_valid = [&](ResourceId each) {
    return database.query("SELECT 1 FROM derivations WHERE resource = ? AND is_valid", each).next();
  };
  return is_valid(id) || std::ranges::any_of(find_derived(database, id), is_valid);
}

}  // namespace dovetail::catalog
