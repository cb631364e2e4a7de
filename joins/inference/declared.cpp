#include "joins/inference/declared.h"

#include <algorithm>
#include <map>
#include "joins/inference/containment.h"

namespace dovetail::joins {
namespace {

using catalog::Join;
using catalog::JoinSide;

// Empty if one of them is hidden or gone.
std::vector<const KeyColumn*> columns_of(const Table& table,
                                         const std::vector<std::string>& names) {
  std::vector<const KeyColumn*> columns;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(
        table.columns, table.overrides.catalog_name(name).value_or(""), &KeyColumn::name);
    if (found == table.columns.end()) return {};
    columns.push_back(&*found);
  }
  return columns;
}

JoinSide side_of(const Table& table, const std::vector<const KeyColumn*>& columns) {
  JoinSide side{table.id};
  for (const KeyColumn* column : columns) side.columns.push_back(column->name);
  return side;
}

catalog::JoinStats stats_of(const KeyColumn& ours, const KeyColumn& theirs, bool is_generated) {
  const Column child{.data = &ours};
  const Column parent{.data = &theirs};
  if (theirs.filled == 0) return {.known = false};
  Containment containment =
      is_generated ? full_containment(child) : estimate_containment(child, parent);
  if (!containment.decided()) containment = {};  // Then the source's word is taken.
  return join_stats(child, parent, containment);
}

std::vector<Join> declared_joins(std::span<const Table> tables, std::set<JoinSide>& generated) {
  std::map<access::ResourceId, const Table*> by_id;
  for (const Table& table : tables) by_id[table.id] = &table;
  std::vector<Join> joins;
  for (const Table& table : tables) {
    for (const Reference& reference : table.references) {
      const auto parent = by_id.find(reference.parent);
      if (parent == by_id.end()) continue;
      const auto ours = columns_of(table, reference.columns);
      const auto theirs = columns_of(*parent->second, reference.parent_columns);
      if (ours.empty() || ours.size() != theirs.size()) continue;
      const Join& join = joins.emplace_back(
          side_of(table, ours), side_of(*parent->second, theirs), catalog::JoinKind::foreign_key,
          catalog::JoinOrigin::declared, catalog::ReviewState::accepted, 1,
          stats_of(*ours.front(), *theirs.front(), reference.is_generated),
          std::vector<std::string>{reference.is_generated ? "its rows are nested in the parent's"
                                                          : "the source declares it"});
      // A subtable has a row key like its parent's, whether or not another refers to it.
      if (reference.is_generated)
        generated.insert({join.from, join.to, {table.id, join.to.columns}});
    }
  }
  return joins;
}

}  // namespace

std::vector<Join> find_joins(std::vector<Table> tables, const OpenColumns& open,
                             const profiler::PassOptions& options, const Earlier* earlier) {
  std::set<JoinSide> generated;
  std::vector<Join> joins = declared_joins(tables, generated);
  for (Table& table : tables) {
    if (!generated.empty())
      std::erase_if(table.columns, [&](const KeyColumn& column) {
        return generated.contains({table.id, {column.name}});
      });
  }
  std::set<JoinSide> declared;
  for (const Join& join : joins) declared.insert(join.from);
  for (Join& join : infer_joins(tables, open, options, earlier)) {
    if (!declared.contains(join.from)) joins.push_back(std::move(join));
  }
  return joins;
}

}  // namespace dovetail::joins
