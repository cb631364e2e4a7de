#include "joins/inference/candidates.h"

#include <algorithm>
#include <tuple>

#include "catalog/model/failure.h"
#include "catalog/sources/parallel.h"
#include "joins/inference/parent_index.h"

namespace dovetail::joins {
namespace {

constexpr std::size_t parents_per_child = 6;

// Whether the child's extremes and lengths lie within the parent's.
bool lies_within(const Column& child, const Column& parent) {
  if (child.range && parent.range) return parent.range->covers(*child.range);
  const KeyColumn& ours = *child.data;
  const KeyColumn& theirs = *parent.data;
  return ours.type == theirs.type && ours.min >= theirs.min && ours.max <= theirs.max &&
         ours.lengths && theirs.lengths && ours.lengths->min >= theirs.lengths->min &&
         ours.lengths->max <= theirs.lengths->max;
}

// Reading a large parent again is dear, so it takes a name, a key in common, or a close likeness.
bool is_worth_reading(const Candidate& c) {
  if (c.names >= NameMatch::role || c.containment.keys_found > 0) return true;
  return c.containment.keys < 3 && c.child->place != c.parent->place &&
         lies_within(*c.child, *c.parent);
}

std::vector<Candidate> candidates_for(const Column& child, const ParentIndex& index) {
  std::vector<Candidate> found;
  for (const Column* parent : index.parents_for(child)) {
    Candidate candidate{.child = &child, .parent = parent, .names = match_names(child, *parent)};
    if (weigh(candidate) <= 0) continue;  // Even if every key is found.
    candidate.containment = estimate_containment(child, *parent);
    candidate.score = weigh(candidate);
    if (candidate.score > 0 && (candidate.containment.decided() || is_worth_reading(candidate))) {
      found.push_back(candidate);
    }
  }
  // Mere hopes must not crowd out what is known, so each kind has its own quota.
  std::ranges::sort(found, is_better);
  std::vector<Candidate> best;
  std::size_t decided = 0;
  std::size_t undecided = 0;
  for (const Candidate& candidate : found) {
    std::size_t& taken = candidate.containment.decided() ? decided : undecided;
    if (taken++ < parents_per_child) best.push_back(candidate);
  }
  return best;
}

}  // namespace

std::vector<Candidate> find_candidates(std::span<const Column* const> children,
                                       const ParentIndex& index,
                                       const profiler::PassOptions& options) {
  std::vector<std::vector<Candidate>> by_child(children.size());
  catalog::parallel_for(children.size(), options.threads, [&](std::size_t child) {
    if (options.stop.stop_requested()) throw catalog::Cancelled();
    by_child[child] = candidates_for(*children[child], index);
  });
  std::vector<Candidate> candidates;
  for (const auto& some : by_child) candidates.append_range(some);
  return candidates;
}

bool is_better(const Candidate& a, const Candidate& b) {
  // Of two tables with the same keys, the wider is likelier to be the main one.
  const auto order = [](const Candidate& c) {
    return std::tuple(-c.score, -std::ssize(c.parent->place->table->columns), c.parent, c.child);
  };
  return order(a) < order(b);
}

}  // namespace dovetail::joins
