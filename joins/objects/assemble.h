#pragma once

#include <functional>
#include <string>
#include <vector>
#include "catalog/gate/views.h"
#include "catalog/model/data_object.h"

namespace dovetail::joins {

constexpr std::size_t max_object_joins = 64;

// Without an alias, a side means the resource's first member, and brings one in if there is none.
// So that a join of a resource to itself needs no alias, its `to` side then gets one.
struct DraftSide {
  access::ResourceId resource{};
  std::string alias;
  std::vector<std::string> columns;
};

struct DraftJoin {
  DraftSide from;
  DraftSide to;
  catalog::JoinType type = catalog::JoinType::inner;
  catalog::Matching matching;
};

// A data object as someone asks for it.
struct Draft {
  access::ResourceId base{};
  std::string base_alias;
  std::vector<DraftJoin> joins;
};

// Says what a resource is, or throws.
using Describe = std::function<catalog::ResourceView(access::ResourceId)>;

// Gives each member its alias and its place, and keeps the joins in their order. Throws
// catalog::Invalid with the cause, or catalog::Conflict for a member that is not profiled.
catalog::JoinGraph assemble(const Draft& draft, const Describe& describe);

// The draft that assembles to this graph.
Draft draft_of(const catalog::JoinGraph& graph);

}  // namespace dovetail::joins
