#include "joins/inference/verify.h"

#include <algorithm>
#include <map>
#include <set>

#include "catalog/model/failure.h"
#include "joins/inference/candidates.h"
#include "profiler/statistics/key_probe.h"

namespace dovetail::joins {
namespace {

// Bounds the memory of the questions, and the time to answer them.
constexpr std::size_t most_keys_per_table = 1'000'000;
constexpr std::size_t most_keys_sent = 40'000;  // To a database, in one statement.

// The candidates to settle in one pass over a table, by their parent column.
using Checks = std::map<const Column*, std::vector<Candidate*>>;

// The undecided candidates that could beat their child's best decided one.
std::map<const Place*, Checks> shortlist(std::vector<Candidate>& candidates) {
  std::ranges::sort(candidates, is_better);
  std::set<const Column*> settled;
  std::map<const Place*, std::size_t> keys;
  std::map<const Place*, Checks> checks;
  for (Candidate& c : candidates) {
    if (c.containment.decided()) settled.insert(c.child);
    if (settled.contains(c.child)) continue;
    std::size_t& asked = keys[c.parent->place];
    asked += c.child->data->sketch.keys.size();
    if (asked <= most_keys_per_table) checks[c.parent->place][c.parent].push_back(&c);
  }
  return checks;
}

profiler::KeyQuestion question_for(const Column& parent, std::span<Candidate* const> candidates) {
  std::set<std::uint64_t> hashes;
  for (const Candidate* candidate : candidates) {
    for (const auto& key : candidate->child->data->sketch.keys) hashes.insert(key.hash);
  }
  return {.type = parent.data->type, .hashes = {hashes.begin(), hashes.end()}};
}

void settle(Candidate& candidate, std::span<const std::uint64_t> hashes,
            std::span<const std::uint64_t> rows) {
  const catalog::KeySketch& sketch = candidate.child->data->sketch;
  candidate.containment = {.whole = sketch.complete()};
  for (const auto& key : sketch.keys) {
    const auto asked = std::ranges::lower_bound(hashes, key.hash);
    candidate.containment.add(key, rows[asked - hashes.begin()] > 0);
  }
  candidate.score = weigh(candidate);
}

void check_table(const Table& table, const Checks& checks, const OpenColumns& open,
                 const profiler::PassOptions& options) {
  std::vector<std::string> names;
  std::vector<profiler::KeyQuestion> questions;
  for (const auto& [parent, candidates] : checks) {
    names.push_back(parent->data->name);
    questions.push_back(question_for(*parent, candidates));
  }
  const auto filter = table.filters_keys
                          ? std::optional(catalog::KeyFilter{.column = names.front(),
                                                             .type = questions.front().type,
                                                             .hashes = questions.front().hashes})
                          : std::nullopt;
  if (filter && filter->hashes.size() > most_keys_sent) return;
  const auto answers = profiler::count_keys(*open(table.id, names, filter), questions, options);
  std::size_t column = 0;
  for (const auto& [parent, candidates] : checks) {
    // A column that was only probably unique may turn out to be no key.
    if (std::ranges::max(answers[column]) <= 1) {
      for (Candidate* c : candidates) settle(*c, questions[column].hashes, answers[column]);
    }
    ++column;
  }
}

}  // namespace

void verify_shortlist(std::vector<Candidate>& candidates, const OpenColumns& open,
                      const profiler::PassOptions& options) {
  for (const auto& [place, checks] : shortlist(candidates)) {
    try {
      const Table& table = *place->table;
      if (!table.filters_keys) check_table(table, checks, open, options);
      for (const auto& check : table.filters_keys ? checks : Checks())
        check_table(table, {check}, open, options);
    } catch (const catalog::Failure&) {
      continue;  // Its candidates stay undecided.
    }
  }
  std::erase_if(candidates,
                [](const Candidate& c) { return !c.containment.decided() || c.score <= 0; });
}

}  // namespace dovetail::joins
