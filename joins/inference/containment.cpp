#include "joins/inference/containment.h"

#include <algorithm>
#include <cmath>

namespace dovetail::joins {
namespace {

using catalog::KeySketch;
using catalog::Uniqueness;

// Keys in the order of their hashes are a random sample. This many give a share to within 0.1.
constexpr std::uint64_t telling_sample = 100;

double share(std::uint64_t part, std::uint64_t all) {
  return all == 0 ? 1 : static_cast<double>(part) / static_cast<double>(all);
}

// Spares the rest of a comparison that has clearly failed.
bool is_hopeless(const Containment& so_far) { return so_far.keys >= 8 + 8 * so_far.keys_found; }

}  // namespace

void Containment::add(const KeySketch::Key& key, bool found) {
  ++keys;
  rows += key.rows;
  if (!found) return;
  ++keys_found;
  rows_found += key.rows;
}

bool Containment::decided() const { return whole || keys >= telling_sample || is_hopeless(*this); }
double Containment::key_share() const { return share(keys_found, keys); }
double Containment::row_share() const { return share(rows_found, rows); }

Containment full_containment(const Column& child) {
  const auto keys = static_cast<std::uint64_t>(child.distinct());
  return {keys, keys, child.data->filled, child.data->filled, true};
}

Containment estimate_containment(const Column& child, const Column& parent) {
  const bool gapless = parent.data->uniqueness == Uniqueness::unique && parent.density() == 1;
  if (gapless && child.range && parent.range->covers(*child.range)) return full_containment(child);

  const KeySketch& ours = child.data->sketch;
  const KeySketch& theirs = parent.data->sketch;
  Containment result;
  auto next = theirs.keys.begin();
  for (const KeySketch::Key& key : ours.keys) {
    if (key.hash > theirs.threshold || is_hopeless(result)) return result;
    next = std::ranges::lower_bound(next, theirs.keys.end(), key.hash, {}, &KeySketch::Key::hash);
    result.add(key, next != theirs.keys.end() && next->hash == key.hash);
  }
  result.whole = ours.complete();
  return result;
}

catalog::JoinStats join_stats(const Column& child, const Column& parent,
                              const Containment& containment) {
  const double shared = containment.whole ? static_cast<double>(containment.keys_found)
                                          : containment.key_share() * child.distinct();
  const double of_parent = std::min(1.0, shared / parent.distinct());
  const bool child_is_counted =
      child.data->distinct.exact() || child.data->uniqueness == Uniqueness::unique;
  return {.cardinality =
              child.unique() ? catalog::Cardinality::one_one : catalog::Cardinality::many_one,
          .overlap = {.from = containment.key_share(), .to = of_parent},
          .row_overlap = {.from = containment.row_share(), .to = of_parent},
          .exact = containment.whole && child_is_counted &&
                   parent.data->uniqueness == Uniqueness::unique,
          .orphans = static_cast<std::uint64_t>(std::llround(
              (1 - containment.row_share()) * static_cast<double>(child.data->filled)))};
}

catalog::JoinStats declared_stats(const Column& child, const Column& parent,
                                  const Containment& containment) {
  using enum catalog::Cardinality;
  catalog::JoinStats stats = join_stats(child, parent, containment);
  if (parent.data->uniqueness == Uniqueness::repeats)
    stats.cardinality = child.unique() ? one_many : many_many;
  return stats;
}

}  // namespace dovetail::joins
