#include "profiler/statistics/top_values.h"

namespace dovetail::profiler {
namespace {

// Of equally common values, the least comes first.
std::vector<Observation> commonest(std::span<const Observation> values, std::size_t count,
                                   catalog::ColumnType type) {
  const bool textual = catalog::is_textual(type);
  std::vector<Observation> top(std::min(count, values.size()));
  std::ranges::partial_sort_copy(values, top, [=](const Observation& a, const Observation& b) {
    if (a.count != b.count) return a.count > b.count;
    return textual ? std::tie(a.text, a.key) < std::tie(b.text, b.key)
                   : is_less(a.scalar, b.scalar);
  });
  return top;
}

// What a counter holds when no frequent value falls into it.
struct Noise {
  std::uint64_t typical = 0;
  std::uint64_t ceiling = 0;

  static Noise of(const HashSketch& sketch) {
    std::vector<std::uint64_t> counters(sketch.counters().begin(), sketch.counters().end());
    const auto quartile = [&](std::ptrdiff_t which) {
      const auto nth = counters.begin() + std::ssize(counters) * which / 4;
      std::ranges::nth_element(counters, nth);
      return *nth;
    };
    const std::uint64_t median = quartile(2);
    return {median, median + 3 * (quartile(3) - quartile(1) + 1)};
  }
};

}  // namespace

std::vector<catalog::ValueCount> top_values(std::span<const Observation> values,
                                            const catalog::Spelling& spelling) {
  std::vector<catalog::ValueCount> top;
  for (const Observation& seen : commonest(values, most_top_values, spelling.type)) {
    top.push_back({seen.spelled(spelling), catalog::Count::exactly(seen.count)});
  }
  return top;
}

std::vector<catalog::ValueCount> estimate_top_values(std::span<const Observation> sample,
                                                     const catalog::Spelling& spelling,
                                                     const Sampling& sampling,
                                                     const HashSketch& sketch,
                                                     const catalog::ColumnProfile& column) {
  if (column.uniqueness == catalog::Uniqueness::unique) return top_values(sample, spelling);
  const Noise noise = Noise::of(sketch);
  const std::uint64_t average = column.filled / column.distinct.value;
  // The commonest are the likeliest to be overrated, so the bounds must hold for all at once.
  const double caution =
      Sampling::usual_caution + std::log(static_cast<double>(column.distinct.value));
  std::vector<catalog::ValueCount> top;
  for (const Observation& seen : commonest(sample, 3 * most_top_values, spelling.type)) {
    catalog::Count count = sampling.scale(seen.count, caution);
    const std::uint64_t counter = sketch.counter(seen.key);
    count.high = std::min({count.high, counter, column.filled - column.distinct.low + 1});
    count.low = std::min(count.low, count.high);
    const bool stands_out = counter > noise.ceiling;
    // If not, it shares its counter with a commoner value.
    const bool plausible = counter - noise.typical <= sampling.scale(seen.count, 5).high;
    if (stands_out && plausible) {
      count.value = counter - noise.typical;
    } else if (!stands_out || count.low == seen.count) {
      count.value = average;
    }
    count.value = std::clamp(count.value, count.low, count.high);
    top.push_back({seen.spelled(spelling), count});
  }
  std::ranges::stable_sort(top, std::greater(),
                           [](const auto& entry) { return entry.count.value; });
  top.resize(std::min(top.size(), most_top_values));
  return top;
}

}  // namespace dovetail::profiler
