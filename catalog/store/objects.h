#pragma once

#include <optional>
#include <span>
#include "catalog/model/data_object.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Adds a data object, or with `id` replaces one. A new graph makes its profile stale.
access::ResourceId save_object(Database& database, std::optional<access::ResourceId> id,
                               const DataObject& object, std::span<const ObjectColumn> columns);

void save_columns(Database& database, access::ResourceId id, std::span<const ObjectColumn> columns);

// Or a derivation. Its jobs go with it, and its views in databases stay. Throws Conflict while
// something else in the catalog is made from it.
void delete_object(Database& database, access::ResourceId id);

std::optional<DataObject> find_object(Database& database, access::ResourceId id);

// What a profile of the graph is saved under.
std::string fingerprint_of(const JoinGraph& graph);

// Throws Conflict unless the object has a profile of its present joins and members.
void check_not_stale(Database& database, access::ResourceId id);

// A measure lasts for as long as its join and the two members do, whatever else changes in the
// graph. An estimate never replaces an exact one.
void save_measure(Database& database, access::ResourceId id, const JoinGraph& graph,
                  std::size_t join, const JoinMeasure& measure);
void delete_measures(Database& database, access::ResourceId id);
std::optional<JoinMeasure> find_measure(Database& database, access::ResourceId id,
                                        const JoinGraph& graph, std::size_t join);

// In any letter case.
std::vector<access::ResourceId> objects_called(Database& database, std::string_view name);

}  // namespace dovetail::catalog
