#include "profiler/statistics/distribution.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <string>
#include "catalog/values/parse.h"

namespace dovetail::profiler {
namespace {

using catalog::ColumnType;
using catalog::Int128;
using catalog::Kind;
using catalog::Scalar;

constexpr int most_steps = 20;

// The values in order, each with the number of rows up to and including it.
class Ranking {
 public:
  explicit Ranking(std::span<const Observation> values) {
    ranks_.reserve(values.size());
    for (const Observation& seen : values) {
      ranks_.push_back({static_cast<double>(seen.scalar.position()), &seen.scalar, seen.count});
    }
    // Doubles settle nearly all comparisons, and quickly.
    boost::sort::pdqsort_branchless(ranks_.begin(), ranks_.end(), [](const Rank& a, const Rank& b) {
      return a.rough != b.rough ? a.rough < b.rough : is_less(*a.value, *b.value);
    });
    for (Rank& rank : ranks_) rank.rows = rows_ += rank.rows;
  }

  [[nodiscard]] std::uint64_t rows() const { return rows_; }

  // Rows count from 1.
  [[nodiscard]] const Scalar& at_row(std::uint64_t row) const {
    return *std::ranges::lower_bound(ranks_, row, {}, &Rank::rows)->value;
  }

  [[nodiscard]] std::uint64_t rows_below(const Scalar& edge) const {
    const auto above = std::ranges::partition_point(
        ranks_, [&](const Rank& rank) { return is_less(*rank.value, edge); });
    return above == ranks_.begin() ? 0 : std::prev(above)->rows;
  }

 private:
  struct Rank {
    double rough;
    const Scalar* value;
    std::uint64_t rows;
  };

  std::vector<Rank> ranks_;
  std::uint64_t rows_ = 0;
};

// 1, 2 or 5 times a power of ten.
struct RoundStep {
  int factor = 1;
  int exponent = 0;

  static RoundStep at_least(long double size) {
    const auto exponent = static_cast<int>(std::floor(std::log10(size)));
    for (const int factor : {1, 2, 5}) {
      if (const RoundStep step{factor, exponent}; step.size() >= size) return step;
    }
    return {1, exponent + 1};
  }

  [[nodiscard]] long double size() const { return factor * std::pow(10.0L, exponent); }
};

// The multiples of `step` above `least`, as far as `greatest` or a little further.
template <class Make>
std::vector<Scalar> multiples(long double step, long double least, Make make) {
  std::vector<Scalar> edges;
  const long double first = std::floor(least / step);
  if (std::abs(first) > 1e30L) return edges;
  edges.reserve(most_steps + 2);
  for (int i = 0; i <= most_steps + 1; ++i) edges.push_back(make(static_cast<Int128>(first) + i));
  return edges;
}

std::vector<Scalar> number_edges(long double least, long double span, ColumnType type) {
  const long double size = span / most_steps;
  const auto step = RoundStep::at_least(type == ColumnType::integer ? std::max(size, 1.0L) : size);
  return multiples(step.size(), least, [&](Int128 multiple) {
    const Scalar digits{.kind = Kind::integer, .digits = multiple * step.factor};
    return catalog::parse_value(spell(digits, {ColumnType::integer}) + 'e' +
                                std::to_string(step.exponent));
  });
}

std::vector<Scalar> instant_edges(long double least, long double span, ColumnType type) {
  constexpr std::int64_t second = catalog::nanos_per_second;
  std::int64_t unit = catalog::nanos_per_day;
  for (const std::int64_t finer : {3600 * second, 60 * second, second}) {
    if (type != ColumnType::date && span < 5.0L * unit) unit = finer;
  }
  const long double units = RoundStep::at_least(std::max(span / most_steps / unit, 1.0L)).size();
  const Int128 step = static_cast<Int128>(units) * unit;
  return multiples(units * unit, least, [&](Int128 multiple) {
    return Scalar{.kind = Kind::timestamp, .digits = multiple * step};
  });
}

// A double such as 0.3 must fall on the edge that is spelled the same.
Scalar as_stored(const Scalar& edge, const catalog::Spelling& spelling, const Scalar& example) {
  if (example.kind != Kind::real || edge.kind == Kind::text) return edge;
  const auto real = static_cast<double>(edge.position());
  return {.kind = Kind::real, .real = spelling.single_precision ? static_cast<float>(real) : real};
}

// From `least` to `greatest`.
std::vector<Scalar> bin_edges(const Scalar& least, const Scalar& greatest,
                              const catalog::Spelling& spelling) {
  std::vector<Scalar> edges{least};
  if (const long double span = greatest.position() - least.position(); span > 0) {
    const auto propose = catalog::is_numeric(spelling.type) ? number_edges : instant_edges;
    for (const Scalar& round : propose(least.position(), span, spelling.type)) {
      const Scalar edge = as_stored(round, spelling, least.position() != 0 ? least : greatest);
      const bool inside = is_less(edges.back(), edge) && !is_less(greatest, edge);
      if (edge.kind != Kind::text && inside) edges.push_back(edge);
    }
  }
  edges.push_back(greatest);
  return edges;
}

}  // namespace

catalog::Distribution describe_distribution(std::span<const Observation> values,
                                            const Scalar& least, const Scalar& greatest,
                                            const catalog::Spelling& spelling,
                                            const Sampling& sampling) {
  const Ranking ranking(values);
  catalog::Distribution distribution{.exact = sampling.exact()};
  const auto at_row = [&](std::int64_t row) {
    if (row < 1) return spell(least, spelling);
    return spell(std::cmp_greater(row, ranking.rows()) ? greatest : ranking.at_row(row), spelling);
  };
  for (const int percent : {1, 5, 25, 50, 75, 95, 99}) {
    const double rank = percent / 100.0;
    const auto row = static_cast<std::int64_t>((ranking.rows() * percent + 99) / 100);
    const double spread = std::sqrt(static_cast<double>(ranking.rows()) * rank * (1 - rank));
    const std::int64_t margin = sampling.exact() ? 0 : std::llround(4.5 * spread) + 4;
    distribution.quantiles.push_back(
        {rank, at_row(row), at_row(row - margin), at_row(row + margin)});
  }

  const std::vector<Scalar> edges = bin_edges(least, greatest, spelling);
  std::uint64_t before = 0;
  for (std::size_t to = 1; to < edges.size(); ++to) {
    const std::uint64_t rows =
        to + 1 < edges.size() ? ranking.rows_below(edges[to]) : ranking.rows();
    distribution.histogram.push_back({spell(edges[to - 1], spelling), spell(edges[to], spelling),
                                      sampling.scale(rows - std::exchange(before, rows))});
  }
  return distribution;
}

}  // namespace dovetail::profiler
