#include <algorithm>
#include <cmath>
#include "joins/objects/key_counts.h"
#include "joins/objects/measure.h"
#include "profiler/statistics/sampling.h"

namespace dovetail::joins {
namespace {

using catalog::Count;
using catalog::Expression;
using catalog::Plan;

constexpr std::uint64_t sample_rows = 1000;
constexpr double caution = 7;  // A bound fails about once in a thousand.

// What a sample of one side says.
struct SideEstimate {
  catalog::KeyMeasure measure;
  Count shared_keys;
  Count matched_rows;
  double pairs = 0;
  bool exact = false;
  bool repeats = false;
  std::uint64_t most_rows_per_key = 0;
};

// Both bound the same count. The value is that of the narrower.
Count both(const Count& a, const Count& b) {
  const Count& narrower = a.high - a.low <= b.high - b.low ? a : b;
  const std::uint64_t low = std::max(a.low, b.low);
  const std::uint64_t high = std::min(a.high, b.high);
  return low <= high ? Count{std::clamp(narrower.value, low, high), low, high} : narrower;
}

// For each sampled row: how many rows have its key, on its own side and on the other.
std::vector<std::vector<std::uint64_t>> probe(const KeyedTable& side, const KeyedTable& other,
                                              catalog::Session& session) {
  const std::size_t size = side.key.size();
  Plan rows = side.keys();
  rows.sample = sample_rows;
  const catalog::Relation sample = std::move(rows).as("sample");
  Plan wanted{.from = sample};
  for (const Expression& field : key_fields("sample", size))
    wanted.fields.push_back({field.name, field});

  Plan plan{.from = sample};
  for (const auto& [alias, table] : {std::pair("own", &side), {"other", &other}}) {
    // Only the sampled keys are counted, so memory stays small.
    const std::string wanted_alias = table->relation.alias + "_wanted";
    Plan found = table->keys();
    found.joins.push_back({Plan::Keep::matches, counted(wanted).as(wanted_alias),
                           JoinKeys{table->key, key_fields(wanted_alias, size)}.condition()});
    plan.joins.push_back(
        {Plan::Keep::left, counted(found).as(alias),
         JoinKeys{key_fields("sample", size), key_fields(alias, size)}.condition()});
  }
  return run_counts(session, plan, {rows_field("own"), rows_field("other")});
}

SideEstimate estimate_side(const KeyedTable& side, const KeyedTable& other,
                           catalog::Session& session) {
  Plan filled_rows = side.keys();
  filled_rows.fields.clear();
  const std::uint64_t filled =
      run_counts(session, filled_rows, {{Expression::Operation::count_rows}}).at(0).at(0);
  const auto sample = probe(side, other, session);

  // A row whose key has n rows stands for one nth of that key.
  double keys = 0;
  double shared_keys = 0;
  double matched = 0;
  SideEstimate estimate{.exact = sample.size() == filled};
  for (const auto& row : sample) {
    const double share = 1.0 / static_cast<double>(row[0]);
    keys += share;
    shared_keys += row[1] > 0 ? share : 0;
    matched += row[1] > 0 ? 1 : 0;
    estimate.pairs += static_cast<double>(row[1]) * static_cast<double>(filled) /
                      static_cast<double>(sample.size());
    estimate.repeats |= row[0] > 1;
  }

  const profiler::Sampling sampling{sample.size(), filled};
  const std::uint64_t rows = side.table.tagged.profile.rows;
  const Count found = estimate.matched_rows = sampling.scale(matched, caution);
  estimate.shared_keys = sampling.scale(shared_keys, caution);
  estimate.measure = {.rows = rows,
                      .nulls = Count::exactly(rows - filled),
                      .distinct = sampling.scale(keys, caution),
                      .orphans = {filled - found.value, filled - found.high, filled - found.low}};
  if (const catalog::ColumnProfile* column = side.plain_column()) {
    estimate.measure.distinct = both(column->distinct, estimate.measure.distinct);
    estimate.repeats |= column->distinct.high < filled;
  }
  estimate.most_rows_per_key = filled - estimate.measure.distinct.low + 1;
  return estimate;
}

Count pairs_by(const SideEstimate& side, const SideEstimate& other) {
  const auto value = static_cast<std::uint64_t>(std::llround(std::min(side.pairs, 0x1p62)));
  if (side.exact) return Count::exactly(value);
  std::uint64_t high = 0;
  if (__builtin_mul_overflow(side.matched_rows.high, other.most_rows_per_key, &high))
    high = UINT64_MAX;
  return {std::min(value, high), side.matched_rows.low, high};
}

}  // namespace

catalog::JoinMeasure estimate_join(const Joined& object, std::size_t join,
                                   catalog::Session& session) {
  const catalog::MemberJoin& edge = object.graph.joins.at(join);
  // A database would draw another sample each time that a plan uses it.
  if (session.server() != nullptr) return measure_pair(object, edge, session);

  const JoinKeys keys = object.keys(edge);
  const KeyedTable from_table = KeyedTable::of(object, edge.from.alias, keys.from);
  const KeyedTable to_table = KeyedTable::of(object, edge.to.alias, keys.to);
  SideEstimate from = estimate_side(from_table, to_table, session);
  SideEstimate to = estimate_side(to_table, from_table, session);

  Count shared_keys = both(from.shared_keys, to.shared_keys);
  const std::uint64_t fewest_keys = std::min(from.measure.distinct.high, to.measure.distinct.high);
  shared_keys = {std::min(shared_keys.value, fewest_keys), std::min(shared_keys.low, fewest_keys),
                 std::min(shared_keys.high, fewest_keys)};
  set_shares(from.measure, shared_keys);
  set_shares(to.measure, shared_keys);
  return {.exact = from.exact && to.exact,
          .cardinality = catalog::cardinality_of(from.repeats, to.repeats),
          .from = from.measure,
          .to = to.measure,
          .result_rows = both(pairs_by(from, to), pairs_by(to, from))};
}

}  // namespace dovetail::joins
