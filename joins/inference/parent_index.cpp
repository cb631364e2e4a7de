#include "joins/inference/parent_index.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace dovetail::joins {
namespace {

using Terms = std::vector<std::uint64_t>;

// How many parents one term yields on each side of the child.
constexpr std::ptrdiff_t reach = 8;

// How many of a child's keys are looked up. A parent that has four fifths of them all is missed
// once in 15,000 times, and one with fewer needs a name to be chosen anyway.
constexpr std::size_t probes = 6;

// Terms share one space with the hashes of keys. A clash costs only a needless look.
enum class Topic : std::uint8_t {
  column,    // The stem of its name, or an ending of its table's.
  table,     // The stem of its table's name.
  initials,  // Of a table's name.
  people,    // The table lists people.
  own_rows,  // For references within one table.
  top,       // Where a dense key ends.
  sampled,   // The sketch is a sample, of numbers or not.
};

template <class Value>
std::uint64_t term(Topic topic, const Value& value) {
  return std::hash<Value>{}(value) * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(topic);
}

// What an abbreviation keeps of a word.
std::uint64_t initials_term(const std::string& word) {
  return term(Topic::initials, word.substr(0, 3));
}

// Numbers within a tenth or so of each other fall on the same step, or on the next.
std::int64_t step_of(std::int64_t number) {
  return std::llround(10 * std::log(std::max(1.0, static_cast<double>(number))));
}

Terms terms_of_parent(const Column& parent) {
  const Name& table = parent.place->name;
  Terms terms = {term(Topic::column, parent.name.stem), term(Topic::table, table.stem)};
  // Values alone never outweigh that a column is no key, so only its names can lead to it.
  if (parent.rank == KeyRank::incidental) return terms;

  for (const std::string& tail : table.tails) terms.push_back(term(Topic::column, tail));
  terms.push_back(initials_term(table.stem));
  terms.push_back(term(Topic::own_rows, parent.place));
  if (table.person) terms.push_back(term(Topic::people, 0));
  // Dense keys all share the same hashes. What tells them apart is where they end.
  if (parent.dense()) {
    terms.push_back(term(Topic::top, step_of(parent.range->max)));
    return terms;
  }
  for (const auto& key : parent.data->sketch.keys) terms.push_back(key.hash);
  // A sample of a large parent may hold no key of a small child.
  if (!parent.data->sketch.complete()) {
    terms.push_back(term(Topic::sampled, parent.range.has_value()));
  }
  return terms;
}

Terms terms_of_child(const Column& child) {
  const Name& name = child.name;
  Terms terms = {term(Topic::own_rows, child.place), term(Topic::sampled, child.range.has_value())};
  for (const Topic topic : {Topic::column, Topic::table}) {
    if (!name.stem.empty()) terms.push_back(term(topic, name.stem));
    for (const std::string& tail : name.tails) terms.push_back(term(topic, tail));
  }
  for (const std::string& word : name.words) terms.push_back(initials_term(word));
  if (name.person) terms.push_back(term(Topic::people, 0));
  if (child.range) {
    terms.push_back(term(Topic::top, step_of(child.range->max)));
    terms.push_back(term(Topic::top, step_of(child.range->max) + 1));
  }
  for (const auto& key : child.data->sketch.keys | std::views::take(probes)) {
    terms.push_back(key.hash);
  }
  return terms;
}

template <class Item>
void sort_and_drop_repeats(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace

ParentIndex::ParentIndex(std::span<const Column* const> parents) {
  for (const Column* parent : parents) {
    for (const std::uint64_t term : terms_of_parent(*parent)) postings_.push_back({term, parent});
  }
  sort_and_drop_repeats(postings_);
}

std::vector<const Column*> ParentIndex::parents_for(const Column& child) const {
  std::vector<const Column*> parents;
  for (const std::uint64_t term : terms_of_child(child)) {
    const auto here = std::ranges::lower_bound(postings_, Posting{term, &child});
    const auto first = here - std::min(reach, here - postings_.begin());
    const auto last = here + std::min(reach, postings_.end() - here);
    for (const Posting& posting : std::ranges::subrange(first, last)) {
      if (posting.term == term && posting.parent != &child) parents.push_back(posting.parent);
    }
  }
  sort_and_drop_repeats(parents);
  return parents;
}

}  // namespace dovetail::joins
