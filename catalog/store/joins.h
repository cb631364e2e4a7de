#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>
#include "catalog/model/join.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Depends on the two sides, and not on which is `from`.
enum class JoinId : std::int64_t {};

JoinId id_of(const Join& join);

// Notes that the suggested joins no longer follow from the resource. The note is stored, so that a
// crash between profiling and inference does not leave them stale.
void mark_awaiting_joins(Database& database, access::ResourceId id);

bool any_awaiting_joins(Database& database);

struct Awaiting {
  std::set<access::ResourceId> resources;
  std::uint64_t last_note = 0;
};
Awaiting find_awaiting_joins(Database& database);

// Replaces all suggestions, and clears the notes up to `last_note`. Of two on the same sides, the
// first counts.
void save_suggested_joins(Database& database, std::span<const Join> joins,
                          std::uint64_t last_note = INT64_MAX);
std::vector<Join> list_suggested_joins(Database& database);

// Returns how many orphans the decided join had when they were last counted.
std::uint64_t exchange_orphans(Database& database, JoinId id, std::uint64_t orphans);

// Keeps what people decided about the join, whatever is inferred later. `suggested` takes it back.
void save_decision(Database& database, Join join, ReviewState state);

bool is_decided(Database& database, JoinId id);

std::optional<Join> find_join(Database& database, JoinId id);

struct JoinEnds {
  JoinId id{};
  access::ResourceId first{};
  access::ResourceId second{};
};

// Of all joins, or of those that `resource` is a side of. `find_join` may no longer find some.
[[nodiscard]] std::vector<JoinEnds> list_join_ends(Database& database,
                                                   std::optional<access::ResourceId> resource);

std::vector<Join> list_joins(Database& database);

// Those whose columns are all there.
std::vector<Join> list_accepted_joins(Database& database);

}  // namespace dovetail::catalog
