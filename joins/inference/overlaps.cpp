#include "joins/inference/overlaps.h"

#include <algorithm>
#include <format>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include "joins/inference/containment.h"

namespace dovetail::joins {
namespace {

using access::ResourceId;

using catalog::Join;
using catalog::JoinKind;
using TablePair = std::pair<ResourceId, ResourceId>;

// Each column is indexed by its lowest hashes, and meets this many others under each.
constexpr std::size_t probes = 12;
constexpr std::size_t reach = 3;

constexpr std::size_t joins_per_table = 3;

// Untagged columns need this many values in common, and half of one side's.
constexpr double fewest_shared = 20;

// Of each column's values, for tables to be near-duplicates.
constexpr double nearly_all = 0.9;

TablePair tables_of(const Join& join) { return std::minmax(join.from.resource, join.to.resource); }

// Numbers and dates overlap by chance, and so do the few words of a category.
bool is_telling(const Column& column) {
  const KeyColumn& data = *column.data;
  if (!data.identifier.empty()) return true;
  return is_textual(data.type) && column.distinct() >= fewest_shared && data.lengths &&
         data.lengths->mean >= 3;
}

struct Posting {
  std::uint64_t term = 0;
  const Column* column = nullptr;

  auto operator<=>(const Posting&) const = default;
};

// The columns of different tables that share a term and lie close together.
std::vector<std::pair<const Column*, const Column*>> meetings(std::vector<Posting> postings) {
  std::ranges::sort(postings);
  std::vector<std::pair<const Column*, const Column*>> pairs;
  for (std::size_t at = 0; at < postings.size(); ++at) {
    for (const Posting& other : postings | std::views::drop(at + 1) | std::views::take(reach)) {
      if (other.term == postings[at].term && other.column->place != postings[at].column->place)
        pairs.emplace_back(other.column, postings[at].column);
    }
  }
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  return pairs;
}

std::optional<Join> measured(const Column& from, const Column& to) {
  const Containment there = estimate_containment(from, to);
  const Containment back = estimate_containment(to, from);
  if (!there.decided() || !back.decided()) return std::nullopt;
  return Join{.from = side_of(from),
              .to = side_of(to),
              .kind = JoinKind::overlap,
              .stats = {.cardinality = catalog::cardinality_of(!from.unique(), !to.unique()),
                        .overlap = {there.key_share(), back.key_share()},
                        .row_overlap = {there.row_share(), back.row_share()},
                        .exact = there.whole && back.whole}};
}

std::optional<Join> overlap_of(const Column& from, const Column& to) {
  auto join = measured(from, to);
  if (!join) return std::nullopt;
  const auto [ours, theirs] = join->stats.overlap;
  const double shared = ours * from.distinct();
  const std::string& tag = from.data->identifier;
  const bool tagged = !tag.empty() && tag == to.data->identifier;
  if (shared < (tagged ? 2 : fewest_shared) || std::max(ours, theirs) < (tagged ? 0.1 : 0.5))
    return std::nullopt;
  if (tagged) {
    join->kind = JoinKind::shared_tag;
    join->evidence.push_back("both are tagged " + tag);
  }
  join->evidence.push_back(
      std::format("{:.0f}% of its values are {:.0f}% of the other's", 100 * ours, 100 * theirs));
  // Below every foreign key.
  join->confidence = (tagged ? 0.25 : 0) + 0.12 * (ours + theirs);
  return join;
}

// The least share of a column's values that its twin has, or 0 if the columns differ.
double likeness(const Place& a, const Place& b) {
  const auto& name = &KeyColumn::name;
  if (!std::ranges::equal(a.table->columns, b.table->columns, {}, name, name) ||
      a.columns().size() != b.columns().size())
    return 0;
  double least = 1;
  for (const auto [ours, theirs] : std::views::zip(a.columns(), b.columns())) {
    least = std::min({least, estimate_containment(ours, theirs).key_share(),
                      estimate_containment(theirs, ours).key_share()});
  }
  // Fractions have no sketch, and may be all that tells one month's figures from the next.
  for (const auto [ours, theirs] : std::views::zip(a.table->columns, b.table->columns)) {
    if (ours.sketch.keys.empty() && ours.min != theirs.min && ours.max != theirs.max) return 0;
  }
  const auto [fewer, more] = std::minmax(a.table->rows, b.table->rows);
  return std::min(least, static_cast<double>(fewer) / static_cast<double>(more));
}

std::vector<Join> find_duplicates(const Columns& columns) {
  std::vector<Posting> postings;
  for (const Place& place : columns.places()) {
    // A count of the rows is the same everywhere.
    const auto widest = std::ranges::max_element(place.columns(), {}, [](const Column& column) {
      return std::pair(column.sketched() && !column.dense(), column.data->sketch.keys.size());
    });
    if (place.columns().size() < 2 || widest->distinct() < 3) continue;
    const std::uint64_t name = std::hash<std::string>{}(widest->data->name);
    for (const auto& key : widest->data->sketch.keys | std::views::take(reach))
      postings.push_back({key.hash ^ name, &*widest});
  }
  std::vector<Join> duplicates;
  for (const auto& [copy, original] : meetings(std::move(postings))) {
    if (!duplicates.empty() && duplicates.back().from == side_of(*copy)) continue;
    const double alike = likeness(*copy->place, *original->place);
    auto join = alike >= nearly_all ? measured(*copy, *original) : std::nullopt;
    if (!join) continue;
    join->confidence = 0.01;
    join->evidence = {
        alike == 1 ? "duplicate tables: they have the same columns and keys"
                   : "near-duplicate tables: they have the same columns and nearly the same keys"};
    duplicates.push_back(*std::move(join));
  }
  return duplicates;
}

// The best first.
std::vector<Join> find_overlaps(const Columns& columns) {
  std::vector<Posting> postings;
  for (const Column& column : columns.all() | std::views::filter(is_telling)) {
    for (const auto& key : column.data->sketch.keys | std::views::take(probes))
      postings.push_back({key.hash, &column});
  }
  std::vector<Join> joins;
  for (const auto& [from, to] : meetings(std::move(postings))) {
    if (auto join = overlap_of(*from, *to)) joins.push_back(*std::move(join));
  }
  std::ranges::stable_sort(joins, std::greater{}, &Join::confidence);
  return joins;
}

// What the foreign keys say.
class References {
 public:
  explicit References(std::span<const Join> keys) {
    for (const Join& key : keys) {
      parents_[key.from.resource].insert(key.to.resource);
      for (const std::string& column : key.from.columns)
        children_.insert({key.from.resource, {column}});
    }
  }

  // Two children of one table often both copy a name from it.
  [[nodiscard]] bool explain(const Join& join) const {
    if (children_.contains(join.from) || children_.contains(join.to)) return true;
    const auto ours = parents_of(join.from.resource);
    const auto theirs = parents_of(join.to.resource);
    if (ours.contains(join.to.resource) || theirs.contains(join.from.resource)) return true;
    return join.from.columns == join.to.columns &&
           std::ranges::find_first_of(ours, theirs) != ours.end();
  }

 private:
  [[nodiscard]] std::set<ResourceId> parents_of(ResourceId table) const {
    return parents_.contains(table) ? parents_.at(table) : std::set<ResourceId>();
  }

  std::map<ResourceId, std::set<ResourceId>> parents_;
  std::set<catalog::JoinSide> children_;
};

}  // namespace

void add_overlaps(const Columns& columns, std::vector<Join>& joins) {
  std::vector<Join> duplicates = find_duplicates(columns);
  std::map<ResourceId, ResourceId> original_of;
  for (const Join& join : duplicates) {
    original_of[join.from.resource] =
        original_of.try_emplace(join.to.resource, join.to.resource).first->second;
  }
  const auto original = [&](ResourceId id) {
    return original_of.contains(id) ? original_of[id] : id;
  };
  std::erase_if(joins, [&](const Join& join) {
    return join.from.resource != join.to.resource &&
           original(join.from.resource) == original(join.to.resource);
  });

  const References references(joins);
  std::set<TablePair> linked;
  std::map<ResourceId, std::size_t> counts;
  const auto has_room = [&](const catalog::JoinSide& side) {
    return original(side.resource) == side.resource && counts[side.resource] < joins_per_table;
  };
  for (Join& join : find_overlaps(columns)) {
    if (references.explain(join) || !has_room(join.from) || !has_room(join.to) ||
        !linked.insert(tables_of(join)).second)
      continue;
    ++counts[join.from.resource];
    ++counts[join.to.resource];
    joins.push_back(std::move(join));
  }
  std::ranges::move(duplicates, std::back_inserter(joins));
}

}  // namespace dovetail::joins
