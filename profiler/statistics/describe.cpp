#include "profiler/statistics/describe.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>
#include <ranges>
#include "catalog/values/keys.h"
#include "profiler/statistics/distribution.h"
#include "profiler/statistics/shapes.h"
#include "profiler/statistics/top_values.h"
#include "profiler/statistics/typing.h"

namespace dovetail::profiler {
namespace {

using catalog::ColumnProfile;
using catalog::ColumnType;
using catalog::Count;
using catalog::Kind;
using catalog::Scalar;
using catalog::Uniqueness;
using Observations = std::vector<Observation>;

constexpr std::size_t sample_size = 10;
constexpr std::size_t specimen_count = 256;

// Orders the values by key, which is a fixed but arbitrary order, and makes one of those that are
// only spelled differently.
Observations by_key(Observations& values, bool textual, const ColumnEvidence& evidence) {
  const auto key_of =
      evidence.sketches && evidence.format.is_text() ? catalog::written_key : catalog::scalar_key;
  std::vector<std::pair<std::uint64_t, const Observation*>> order;
  order.reserve(values.size());
  for (Observation& seen : values) {
    seen.key = textual ? seen.text_key() : key_of(seen.scalar);
    order.emplace_back(seen.key, &seen);
  }
  boost::sort::pdqsort_branchless(order.begin(), order.end(), [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : a.second->text < b.second->text;
  });
  Observations different;
  different.reserve(values.size());
  for (const auto& [key, seen] : order) {
    if (!textual && !different.empty() && different.back().key == key) {
      different.back().count += seen->count;
    } else {
      different.push_back(*seen);
    }
  }
  return different;
}

bool can_be_key(ColumnType type, const Observations& values) {
  if (catalog::is_textual(type)) return type != ColumnType::json;
  return std::ranges::all_of(values, catalog::can_be_key, &Observation::scalar);
}

catalog::KeySketch complete_sketch(const Observations& values) {
  catalog::KeySketch sketch;
  sketch.keys.reserve(values.size());
  for (const Observation& seen : values) {
    if (sketch.keys.empty() || sketch.keys.back().hash != seen.key)
      sketch.keys.push_back({seen.key});
    sketch.keys.back().rows += seen.count;
  }
  return sketch;
}

void set_distinct(ColumnProfile& column, std::uint64_t exact) {
  column.distinct = Count::exactly(exact);
  column.uniqueness =
      exact > 0 && exact == column.filled ? Uniqueness::unique : Uniqueness::repeats;
}

void estimate_distinct(ColumnProfile& column, const ColumnSketches& sketches,
                       const HashSketch& keys, const Observations& sample) {
  const auto integers = sketches.distinct_integers();
  if (column.type == ColumnType::integer && integers) return set_distinct(column, *integers);
  const bool seen_twice = std::ranges::any_of(sample, [](auto& seen) { return seen.count > 1; });
  column.uniqueness = seen_twice ? Uniqueness::repeats : keys.uniqueness();
  if (column.uniqueness == Uniqueness::unique) return set_distinct(column, column.filled);
  Count& distinct = column.distinct = keys.distinct();
  if (column.uniqueness == Uniqueness::probably_unique) {
    distinct.value = column.filled;
  } else {
    distinct.high = std::min(distinct.high, column.filled - 1);
    distinct.value = std::min(distinct.value, distinct.high);
  }
}

void describe_text(ColumnProfile& column, const Tally& tally) {
  if (column.filled == 0) return;
  column.min = spell(tally.text.min(), column.type);
  column.max = spell(tally.text.max(), column.type);
  column.lengths = tally.text.lengths(column.filled);
  column.near_type = find_near_type(tally);
}

void describe_order(ColumnProfile& column, const Tally& tally, const Observations& values,
                    const catalog::Spelling& spelling, const Sampling& sampling) {
  std::optional<std::pair<Scalar, Scalar>> range;
  if (catalog::is_numeric(column.type)) {
    column.numbers = tally.numbers.summary(column.type);
    range = tally.numbers.range();
  } else if (column.filled > 0) {
    range.emplace(Scalar{.digits = tally.least}, Scalar{.digits = tally.greatest});
  }
  if (!range) return;
  column.min = spell(range->first, spelling);
  column.max = spell(range->second, spelling);
  if (column.type == ColumnType::boolean || values.empty()) return;
  column.distribution =
      describe_distribution(values, range->first, range->second, spelling, sampling);
}

}  // namespace

DescribedColumn describe(ColumnEvidence& evidence, std::uint64_t rows) {
  const Tally& tally = evidence.tally;
  const catalog::Spelling spelling = decide_type(evidence.format, tally);
  const bool textual = catalog::is_textual(spelling.type);
  Sampling sampling{.cells = tally.cells()};
  for (const Observation& seen : evidence.observations) sampling.sampled += seen.count;

  DescribedColumn described;
  ColumnProfile& column = described.profile;
  column.type = spelling.type;
  column.placeholders = textual ? 0 : tally.count({Kind::blank, Kind::null_word});
  column.filled = tally.cells() - column.placeholders;
  column.nulls = rows - column.filled;
  column.blanks = tally.count({Kind::blank});

  if (!textual)
    std::erase_if(evidence.observations, [](auto& o) { return o.scalar.is_placeholder(); });
  column.shapes = commonest_shapes(evidence.observations, spelling, sampling);
  Observations values = by_key(evidence.observations, textual, evidence);
  std::optional<HashSketch> keys;
  if (evidence.sketches && !sampling.exact()) {
    keys = evidence.sketches->release(column.type);
    estimate_distinct(column, *evidence.sketches, *keys, values);
  } else {
    set_distinct(column, values.size());
  }

  if (!textual) std::erase_if(values, [](auto& o) { return o.scalar.kind == Kind::non_finite; });
  if (can_be_key(column.type, values)) {
    described.sketch = keys ? keys->lowest() : complete_sketch(values);
  }
  column.top_values = keys ? estimate_top_values(values, spelling, sampling, *keys, column)
                           : top_values(values, spelling);
  if (textual) {
    describe_text(column, tally);
  } else {
    describe_order(column, tally, values, spelling, sampling);
  }
  for (const Observation& seen : values | std::views::take(specimen_count)) {
    described.specimens.push_back(seen.spelled(spelling));
    if (column.sample.size() < sample_size) column.sample.push_back(described.specimens.back());
  }
  return described;
}

}  // namespace dovetail::profiler
