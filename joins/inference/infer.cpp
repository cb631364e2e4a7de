#include "joins/inference/infer.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <map>
#include <ranges>
#include "joins/inference/candidates.h"
#include "joins/inference/choose.h"
#include "joins/inference/composite_checks.h"
#include "joins/inference/overlaps.h"
#include "joins/inference/verify.h"

namespace dovetail::joins {
namespace {

catalog::Join as_join(const Candidate& c) {
  return {.from = side_of(*c.child),
          .to = side_of(*c.parent),
          // An inference is never certain.
          .confidence = std::min(0.99, 1 / (1 + std::exp(-c.score))),
          .stats = join_stats(*c.child, *c.parent, c.containment),
          .evidence = explain(c)};
}

catalog::Join as_join(const Composite& composite) {
  catalog::Join join = as_join(composite.anchor);
  const auto name = [](const Column* part) { return part->data->name; };
  join.from.columns = std::ranges::to<std::vector>(composite.child | std::views::transform(name));
  join.to.columns = std::ranges::to<std::vector>(composite.parent | std::views::transform(name));
  join.stats = composite.stats;
  join.evidence.emplace_back("its parts were checked together against the data");
  return join;
}

std::vector<catalog::Join> as_joins(std::span<const Candidate> singles,
                                    std::span<const Composite> composites) {
  std::multimap<std::tuple<std::string_view, std::string_view, std::string_view>, catalog::Join>
      by_name;
  const auto add = [&](const Column& child, catalog::Join join) {
    const Table& table = *child.place->table;
    by_name.insert({{table.source, table.name, child.data->name}, std::move(join)});
  };
  for (const Candidate& single : singles) add(*single.child, as_join(single));
  for (const Composite& composite : composites) add(*composite.anchor.child, as_join(composite));
  return std::ranges::to<std::vector>(std::views::values(by_name));
}

std::set<access::ResourceId> affected_tables(const Columns& columns, const ParentIndex& index,
                                             const CompositeKeys& keys, const Earlier& earlier) {
  std::set<access::ResourceId> affected = earlier.changed;
  for (const catalog::Join& join : earlier.joins) {
    if (earlier.changed.contains(join.to.resource)) affected.insert(join.from.resource);
  }
  const auto has_changed = [&](const Column* column) {
    return earlier.changed.contains(column->place->table->id);
  };
  for (const Column& child : columns.all()) {
    const access::ResourceId table = child.place->table->id;
    if (affected.contains(table)) continue;
    if (std::ranges::any_of(index.parents_for(child), has_changed) ||
        std::ranges::any_of(keys.anchors_for(child), has_changed))
      affected.insert(table);
  }
  return affected;
}

std::vector<Candidate> as_candidates(std::span<const catalog::Join> joins, const Columns& columns) {
  std::vector<Candidate> candidates;
  std::map<catalog::JoinSide, const Column*> by_side;
  for (const Column& column : joins.empty() ? std::span<const Column>() : columns.all())
    by_side[side_of(column)] = &column;
  for (const catalog::Join& join : joins) {
    if (by_side.contains(join.from) && by_side.contains(join.to))
      candidates.push_back({by_side[join.from], by_side[join.to]});
  }
  return candidates;
}

}  // namespace

KeyColumn key_column(const catalog::ColumnProfile& profile, catalog::KeySketch sketch) {
  return {.name = profile.name,
          .type = profile.type,
          .filled = profile.filled,
          .distinct = profile.distinct,
          .uniqueness = profile.uniqueness,
          .min = profile.min,
          .max = profile.max,
          .lengths = profile.lengths,
          .sketch = std::move(sketch)};
}

std::vector<catalog::Join> infer_joins(std::span<const Table> tables, const OpenColumns& open,
                                       const profiler::PassOptions& options,
                                       const Earlier* earlier) {
  const Columns columns(tables);
  std::vector<const Column*> children;
  std::vector<const Column*> parents;
  for (const Column& column : columns.all() | std::views::filter(&Column::sketched)) {
    children.push_back(&column);
    if (column.unique()) parents.push_back(&column);
  }
  const ParentIndex index(parents);
  const CompositeKeys keys(columns);
  std::vector<catalog::Join> kept;
  if (earlier != nullptr) {
    const auto affected = affected_tables(columns, index, keys, *earlier);
    std::erase_if(children,
                  [&](const Column* child) { return !affected.contains(child->place->table->id); });
    std::ranges::copy_if(earlier->joins, std::back_inserter(kept), [&](const auto& join) {
      return join.kind == catalog::JoinKind::foreign_key &&
             join.origin == catalog::JoinOrigin::inferred && !affected.contains(join.from.resource);
    });
  }
  std::vector<Candidate> candidates = find_candidates(children, index, options);
  verify_shortlist(candidates, open, options);
  const std::vector<Candidate> settled = as_candidates(kept, columns);
  std::vector<Candidate> singles = choose_parents(std::move(candidates), settled);

  std::vector<Composite> composites;
  for (const Column* child : children)
    std::ranges::move(keys.candidates_for(*child), std::back_inserter(composites));
  verify_composites(composites, open, options);
  choose_composites(composites, singles, settled);

  std::vector<catalog::Join> joins = as_joins(singles, composites);
  std::ranges::move(kept, std::back_inserter(joins));
  add_overlaps(columns, joins);
  return joins;
}

}  // namespace dovetail::joins
