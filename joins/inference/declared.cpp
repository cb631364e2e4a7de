#include "joins/inference/declared.h"

#include <deque>
#include <map>
#include "catalog/values/any_case.h"
#include "joins/inference/composite_checks.h"
#include "joins/inference/containment.h"

namespace dovetail::joins {
namespace {

using catalog::Join;
using catalog::JoinSide;

// Some columns of a table. There are none if one of them is hidden or gone.
struct Side {
  Side(const Table& table, const std::vector<std::string>& names, bool in_any_case)
      : place{&table}, named{table.id} {
    for (const std::string& name : names) {
      const std::string wanted = table.overrides.catalog_name(name).value_or("");
      const KeyColumn* found = catalog::declared_column(table.columns, wanted, in_any_case);
      if (found == nullptr) {
        parts.clear();
        return;
      }
      parts.push_back(&columns.emplace_back(&place, found));
      named.columns.push_back(found->name);
    }
  }

  Place place;
  std::deque<Column> columns;
  Parts parts;
  JoinSide named;
};

class Declared {
 public:
  Declared(std::span<const Table> tables, const OpenColumns& open,
           const profiler::PassOptions& options, const Earlier* earlier)
      : open_(open), options_(options) {
    for (const Table& table : tables) by_id_[table.id] = &table;
    for (const Join& join :
         earlier != nullptr ? std::span(earlier->joins) : std::span<const Join>()) {
      const bool has_changed = earlier->changed.contains(join.from.resource) ||
                               earlier->changed.contains(join.to.resource);
      if (join.origin == catalog::JoinOrigin::declared && !has_changed)
        known_[{join.from, join.to}] = join.stats;
    }
    for (const Table& table : tables) {
      for (const Reference& reference : table.references) add(table, reference);
    }
  }

  std::vector<Join> joins;
  std::set<JoinSide> generated;

 private:
  void add(const Table& table, const Reference& reference) {
    const auto parent = by_id_.find(reference.parent);
    if (parent == by_id_.end()) return;
    const Side ours(table, reference.columns, reference.is_imported);
    const Side theirs(*parent->second, reference.parent_columns, reference.is_imported);
    if (ours.parts.empty() || ours.parts.size() != theirs.parts.size()) return;
    joins.push_back({ours.named,
                     theirs.named,
                     catalog::JoinKind::foreign_key,
                     catalog::JoinOrigin::declared,
                     catalog::ReviewState::accepted,
                     1,
                     stats_of(ours, theirs, reference.is_generated),
                     {reference.is_generated ? "its rows are nested in the parent's"
                                             : "the source declares it"}});
    // A subtable has a row key like its parent's, whether or not another refers to it.
    if (reference.is_generated)
      generated.insert({ours.named, theirs.named, {table.id, theirs.named.columns}});
  }

  // The data is read only where the sketches cannot tell.
  [[nodiscard]] catalog::JoinStats stats_of(const Side& ours, const Side& theirs,
                                            bool is_generated) const {
    if (const auto known = known_.find({ours.named, theirs.named}); known != known_.end())
      return known->second;
    const Column& child = ours.columns.front();
    const Column& parent = theirs.columns.front();
    if (parent.data->filled == 0) return {.known = false};
    if (is_generated || child.data->filled == 0)
      return (ours.parts.size() == 1 ? declared_stats : join_stats)(child, parent,
                                                                    full_containment(child));
    const Containment containment = estimate_containment(child, parent);
    const bool is_clear = ours.parts.size() == 1 && child.sketched() && containment.decided();
    return is_clear ? declared_stats(child, parent, containment)
                    : measure_key(ours.parts, theirs.parts, open_, options_);
  }

  const OpenColumns& open_;
  const profiler::PassOptions& options_;
  std::map<access::ResourceId, const Table*> by_id_;
  std::map<std::pair<JoinSide, JoinSide>, catalog::JoinStats> known_;
};

}  // namespace

std::vector<Join> find_joins(std::vector<Table> tables, const OpenColumns& open,
                             const profiler::PassOptions& options, const Earlier* earlier) {
  Declared declared(tables, open, options, earlier);
  for (Table& table : tables) {
    if (!declared.generated.empty())
      std::erase_if(table.columns, [&](const KeyColumn& column) {
        return declared.generated.contains({table.id, {column.name}});
      });
  }
  std::set<JoinSide> children;
  for (const Join& join : declared.joins) children.insert(join.from);
  for (Join& join : infer_joins(tables, open, options, earlier)) {
    if (!children.contains(join.from)) declared.joins.push_back(std::move(join));
  }
  return std::move(declared.joins);
}

}  // namespace dovetail::joins
