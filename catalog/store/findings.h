#pragma once

#include <optional>
#include <string_view>
#include <vector>
#include "catalog/model/history.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// The resources that changed since `note_checked` was told this revision.
struct Unchecked {
  std::vector<access::ResourceId> resources;
  std::uint64_t revision = 0;
};

Unchecked find_unchecked(Database& database);

void note_checked(Database& database, std::uint64_t revision);

std::vector<access::ResourceId> list_missing(Database& database);

// Whether a missing table's file is there as part of a collection.
bool is_still_listed(Database& database, access::ResourceId id);

// Does nothing if it was raised before, on the same basis.
void raise_finding(Database& database, const Finding& finding);

void acknowledge_finding(Database& database, FindingId id, std::string_view user);

std::optional<Finding> find_finding(Database& database, FindingId id);

struct FindingFilter {
  bool with_acknowledged = false;
  std::optional<FindingKind> kind;
  std::optional<std::string> source;
  std::optional<access::ResourceId> resource;
};

// The newest first, from the start or from the one that follows `after`.
void visit_findings(Database& database, const FindingFilter& filter, std::optional<FindingId> after,
                    const Visitor<Finding>& visit);

// The oldest first.
std::vector<FindingId> unsent_findings(Database& database, std::size_t most);

void mark_sent(Database& database, FindingId id);

// Those that were acknowledged, and are older than this.
void prune_findings(Database& database, std::uint64_t days);

}  // namespace dovetail::catalog
