#pragma once

#include <span>
#include "catalog/query/language/term.h"
#include "catalog/query/recipe.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Adds one, or with `id` replaces it. A new definition takes away its profile and its extract.
access::ResourceId save_derived(Database& database, std::optional<access::ResourceId> id,
                                const Derived& derived, std::span<const Term> columns);

void save_origins(Database& database, access::ResourceId id, const Derivation& definition,
                  std::span<const Term> columns);
void save_extract(Database& database, access::ResourceId id, const Extract& extract);

std::optional<Derived> find_derivation(Database& database, access::ResourceId id);

// In any letter case.
std::vector<access::ResourceId> derived_called(Database& database, std::string_view name);

// Whether it, or something that is made from it, is in the schema of valid tables.
bool feeds_valid_table(Database& database, access::ResourceId id);

}  // namespace dovetail::catalog
