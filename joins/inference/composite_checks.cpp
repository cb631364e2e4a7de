#include "joins/inference/composite_checks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include "catalog/model/failure.h"
#include "profiler/statistics/key_probe.h"

namespace dovetail::joins {
namespace {

using catalog::Uniqueness;

// Bound the time and the memory for each child table.
constexpr std::size_t most_checks = 100;
constexpr std::size_t most_far_checks = 8;  // Each takes queries of its own.
constexpr std::size_t keys_looked_for = 4096;

constexpr double least_share = 0.9;

// Some columns, taken as one.
struct Tuple {
  std::set<std::uint64_t> asked;
  std::set<std::uint64_t> found;
  KeyColumn data;  // Empty if the table could not be read.
};

using Tuples = std::map<const Place*, std::map<Parts, Tuple>>;

Tuple& tuple_of(Tuples& tuples, const Parts& parts) { return tuples[parts.front()->place][parts]; }

KeyColumn as_key_column(profiler::TupleAnswer answer) {
  catalog::KeySketch& sketch = answer.sketch;
  const double sampled =
      static_cast<double>(sketch.threshold) / static_cast<double>(catalog::KeySketch::everything);
  const std::uint64_t distinct = std::llround(static_cast<double>(sketch.keys.size()) / sampled);
  const bool repeats =
      std::ranges::any_of(sketch.keys, [](const auto& key) { return key.rows > 1; });
  const bool counted = sketch.complete();
  if (sketch.keys.size() > keys_looked_for) {
    sketch.keys = {sketch.keys.begin(), sketch.keys.begin() + keys_looked_for};
    sketch.threshold = sketch.keys.back().hash;
  }
  const Uniqueness if_unique = counted ? Uniqueness::unique : Uniqueness::probably_unique;
  return {.filled = answer.filled,
          .distinct = counted ? catalog::Count::exactly(distinct)
                              : catalog::Count{distinct, 0, answer.filled},
          .uniqueness = repeats ? Uniqueness::repeats : if_unique,
          .sketch = std::move(sketch)};
}

void read_table(const Table& table, std::map<Parts, Tuple>& tuples, const OpenColumns& open,
                const profiler::PassOptions& options,
                const std::optional<catalog::KeyFilter>& filter) {
  std::vector<std::string> names;
  std::vector<catalog::ColumnType> types;
  std::vector<profiler::TupleQuestion> questions;
  for (const auto& [parts, tuple] : tuples) {
    profiler::TupleQuestion& question = questions.emplace_back();
    question.hashes.assign(tuple.asked.begin(), tuple.asked.end());
    for (const Column* part : parts) {
      question.columns.push_back(std::ranges::find(names, part->data->name) - names.begin());
      if (question.columns.back() < names.size()) continue;
      names.push_back(part->data->name);
      types.push_back(part->data->type);
    }
  }
  auto answers = profiler::count_tuples(*open(table.id, names, filter), types, questions, options);
  for (auto [tuple, answer] : std::views::zip(std::views::values(tuples), answers)) {
    for (const auto [hash, rows] : std::views::zip(tuple.asked, answer.rows)) {
      if (rows > 0) tuple.found.insert(tuple.found.end(), hash);
    }
    tuple.data = as_key_column(std::move(answer));
  }
}

void read_tables(Tuples& tuples, const OpenColumns& open, const profiler::PassOptions& options,
                 const std::optional<catalog::KeyFilter>& filter) {
  for (auto& [place, of_table] : tuples) {
    try {
      read_table(*place->table, of_table, open, options, filter);
    } catch (const catalog::Failure&) {
      continue;  // Its candidates fail.
    }
  }
}

// The key without its last part, which must not be a key already.
Parts shortened(const Parts& key) { return {key.begin(), key.end() - 1}; }

Containment containment_of(const Tuple& child, const Tuple& parent) {
  Containment containment{.whole = child.data.sketch.complete()};
  for (const auto& key : child.data.sketch.keys)
    containment.add(key, parent.found.contains(key.hash));
  return containment;
}

bool settle(Composite& composite, const Tuple& child, Tuples& parents) {
  const Tuple& parent = tuple_of(parents, composite.parent);
  const Column ours{.data = &child.data};
  const Column theirs{.data = &parent.data};
  if (!theirs.unique() || !ours.sketched()) return false;
  if (tuple_of(parents, shortened(composite.parent)).data.uniqueness != Uniqueness::repeats)
    return false;
  const Containment& containment = composite.anchor.containment = containment_of(child, parent);
  composite.stats = join_stats(ours, theirs, containment);
  composite.anchor.score = weigh(composite.anchor);
  return containment.key_share() >= least_share && composite.anchor.score > 0;
}

// Both sides keep the rows whose key in one part has a low hash, so what one keeps, the other does
// too.
std::array<std::optional<catalog::KeyFilter>, 2> filters_for(const Column& child,
                                                             const Column& parent) {
  constexpr double enough_rows = 30'000;
  constexpr double enough_keys = 50;
  const Table& ours = *child.place->table;
  const double share = std::max(
      enough_rows / static_cast<double>(std::max({ours.rows, parent.place->table->rows, 1UL})),
      enough_keys / std::max(1.0, child.distinct()));
  if (!ours.filters_keys || share >= 1) return {};
  const auto filter = [&](const Column& column) {
    return catalog::KeyFilter{column.data->name, column.data->type,
                              static_cast<std::uint64_t>(std::ldexp(share, 64))};
  };
  return {filter(child),
          parent.place->table->filters_keys ? std::optional(filter(parent)) : std::nullopt};
}

void verify_together(std::vector<Composite>& composites, const OpenColumns& open,
                     const profiler::PassOptions& options,
                     const std::array<std::optional<catalog::KeyFilter>, 2>& filters) {
  Tuples children;
  for (const Composite& composite : composites) tuple_of(children, composite.child);
  read_tables(children, open, options, filters[0]);
  Tuples parents;
  for (const Composite& composite : composites) {
    if (composite.parent.size() > 2) tuple_of(parents, shortened(composite.parent));
    Tuple& parent = tuple_of(parents, composite.parent);
    for (const auto& key : tuple_of(children, composite.child).data.sketch.keys)
      parent.asked.insert(key.hash);
  }
  read_tables(parents, open, options, filters[1]);
  std::erase_if(composites,
                [&](Composite& c) { return !settle(c, tuple_of(children, c.child), parents); });
  for (Composite& composite : composites) composite.stats.exact &= !filters[0];
}

}  // namespace

void verify_composites(std::vector<Composite>& composites, const OpenColumns& open,
                       const profiler::PassOptions& options) {
  const auto is_far = [](const Composite& c) { return c.anchor.child->place->table->filters_keys; };
  std::ranges::stable_sort(composites, std::greater{},
                           [](const Composite& c) { return c.anchor.score; });
  std::map<const Place*, std::size_t> as_child;
  std::erase_if(composites, [&](const Composite& c) {
    return ++as_child[c.anchor.child->place] > (is_far(c) ? most_far_checks : most_checks);
  });
  const auto far = std::ranges::to<std::vector>(composites | std::views::filter(is_far));
  std::erase_if(composites, is_far);
  verify_together(composites, open, options, {});
  for (const Composite& composite : far) {
    std::vector one{composite};
    verify_together(one, open, options,
                    filters_for(*composite.anchor.child, *composite.anchor.parent));
    std::ranges::move(one, std::back_inserter(composites));
  }
}

catalog::JoinStats measure_key(const Parts& child, const Parts& parent, const OpenColumns& open,
                               const profiler::PassOptions& options) {
  Tuples children;
  Tuples parents;
  const Tuple& ours = tuple_of(children, child);
  Tuple& theirs = tuple_of(parents, parent);
  read_tables(children, open, options, {});
  for (const auto& key : ours.data.sketch.keys) theirs.asked.insert(key.hash);
  read_tables(parents, open, options, {});
  if (theirs.data.filled == 0) return {.known = false};
  return declared_stats({.data = &ours.data}, {.data = &theirs.data}, containment_of(ours, theirs));
}

}  // namespace dovetail::joins
