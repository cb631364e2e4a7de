#include "profiler/statistics/number_tally.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

namespace dovetail::profiler {
namespace {

using catalog::Kind;
using catalog::Scalar;
using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;
using Range = std::optional<std::pair<Scalar, Scalar>>;

void widen(Range& range, const Scalar& least, const Scalar& greatest) {
  if (!range) range.emplace(least, greatest);
  if (is_less(least, range->first)) range->first = least;
  if (is_less(range->second, greatest)) range->second = greatest;
}

long double ratio(const Big& numerator, const Big& denominator) {
  return numerator.convert_to<long double>() / denominator.convert_to<long double>();
}

std::optional<double> if_finite(long double number) {
  const auto rounded = static_cast<double>(number);
  return std::isfinite(rounded) ? std::optional(rounded) : std::nullopt;
}

}  // namespace

// Sums of any size, in units of 1 / (10^scale * 2^shift), and their squares.
struct NumberTally::Totals {
  Big sum;
  Big squares;
  unsigned scale = 0;
  unsigned shift = 0;
  std::uint64_t count = 0;
  std::uint64_t zeros = 0;
  std::uint64_t negatives = 0;
  Range range;

  static Totals of(const Sums& sums, unsigned scale, int exponent) {
    const unsigned up = std::max(exponent, 0);
    return {.sum = Big(sums.sum) * pow(Big(2), up),
            .squares = ((Big(sums.squares_high) << 64) + sums.squares_low) << (2 * up),
            .scale = scale,
            .shift = static_cast<unsigned>(std::max(-exponent, 0)),
            .count = sums.count,
            .zeros = sums.zeros,
            .negatives = sums.negatives};
  }

  [[nodiscard]] Big unit() const { return pow(Big(10), scale) << shift; }

  void refine(unsigned new_scale, unsigned new_shift) {
    if (new_scale == scale && new_shift == shift) return;
    const Big factor = pow(Big(10), new_scale - scale) << (new_shift - shift);
    sum *= factor;
    squares *= factor * factor;
    scale = new_scale;
    shift = new_shift;
  }

  void merge(Totals other) {
    refine(std::max(scale, other.scale), std::max(shift, other.shift));
    other.refine(scale, shift);
    sum += other.sum;
    squares += other.squares;
    count += other.count;
    zeros += other.zeros;
    negatives += other.negatives;
    if (other.range) widen(range, other.range->first, other.range->second);
  }
};

NumberTally::NumberTally() = default;
NumberTally::~NumberTally() = default;
NumberTally::NumberTally(NumberTally&&) noexcept = default;
NumberTally& NumberTally::operator=(NumberTally&&) noexcept = default;

void NumberTally::Sums::merge(const Sums& other) {
  sum += other.sum;
  squares_low += other.squares_low;
  squares_high += other.squares_high;
  count += other.count;
  zeros += other.zeros;
  negatives += other.negatives;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
}

void NumberTally::add(const Scalar& number, std::uint64_t count) {
  if (number.kind == Kind::non_finite) {
    (std::isnan(number.real) ? nans_ : infinities_) += count;
  } else if (number.kind == Kind::real) {
    add_real(number.real, count);
  } else if (catalog::fits_64_bits(number.digits)) {
    sums_for(number.scale).add(static_cast<std::int64_t>(number.digits), count);
  } else {
    const Big sum = Big(number.digits) * count;
    long_numbers().merge({.sum = sum,
                          .squares = sum * number.digits,
                          .scale = number.scale,
                          .count = count,
                          .negatives = number.digits < 0 ? count : 0,
                          .range = std::pair(number, number)});
  }
}

void NumberTally::add(std::span<const std::int64_t> digits, unsigned scale) {
  Sums sums;
  for (const std::int64_t number : digits) sums.add(number, 1);
  sums_for(scale).merge(sums);
}

void NumberTally::make_room_for(int exponent) {
  if (by_exponent_.empty()) first_exponent_ = exponent;
  if (exponent < first_exponent_) {
    by_exponent_.insert(by_exponent_.begin(), first_exponent_ - exponent, Sums());
    first_exponent_ = exponent;
  } else {
    by_exponent_.resize(exponent - first_exponent_ + 1);
  }
}

NumberTally::Totals& NumberTally::long_numbers() {
  if (!long_numbers_) long_numbers_ = std::make_unique<Totals>();
  return *long_numbers_;
}

void NumberTally::merge(const NumberTally& other) {
  for (unsigned scale = 0; const Sums& sums : other.by_scale_) sums_for(scale++).merge(sums);
  for (int exponent = other.first_exponent_; const Sums& sums : other.by_exponent_) {
    real_sums_for(exponent++).merge(sums);
  }
  if (other.long_numbers_) long_numbers().merge(*other.long_numbers_);
  nans_ += other.nans_;
  infinities_ += other.infinities_;
}

catalog::NumberSummary NumberTally::summary(catalog::ColumnType type) const {
  Totals all = long_numbers_ ? *long_numbers_ : Totals();
  for (unsigned scale = 0; scale < by_scale_.size(); ++scale) {
    if (by_scale_[scale].count > 0) all.merge(Totals::of(by_scale_[scale], scale, 0));
  }
  for (int index = 0; index < std::ssize(by_exponent_); ++index) {
    const Sums& sums = by_exponent_[index];
    if (sums.count > 0) all.merge(Totals::of(sums, 0, first_exponent_ + index));
  }
  catalog::NumberSummary summary{
      .zeros = all.zeros, .negatives = all.negatives, .nans = nans_, .infinities = infinities_};
  if (all.count == 0) return summary;

  const Big unit = all.unit();
  if (type != catalog::ColumnType::float_) {
    summary.sum = catalog::spell_decimal(all.sum.str(), all.scale);
    summary.scale = all.scale;
  } else if (const auto sum = if_finite(ratio(all.sum, unit))) {
    summary.sum = spell(Scalar{.kind = Kind::real, .real = *sum}, {.type = type});
  }
  summary.mean = if_finite(ratio(all.sum, unit * all.count));
  if (all.count == 1) return summary;
  const long double variance =
      ratio(all.squares * all.count - all.sum * all.sum, unit * unit * all.count * (all.count - 1));
  summary.variance = if_finite(variance);
  summary.stddev = if_finite(std::sqrt(variance));
  return summary;
}

Range NumberTally::range() const {
  Range range = long_numbers_ ? long_numbers_->range : std::nullopt;
  for (std::uint8_t scale = 0; const Sums& sums : by_scale_) {
    const auto number = [&](std::int64_t digits) {
      return Scalar{.kind = Kind::decimal, .scale = scale, .digits = digits};
    };
    if (sums.count > 0) widen(range, number(sums.min), number(sums.max));
    ++scale;
  }
  for (int exponent = first_exponent_; const Sums& sums : by_exponent_) {
    const auto number = [&](std::int64_t digits) {
      return Scalar{.kind = Kind::real, .real = std::ldexp(static_cast<double>(digits), exponent)};
    };
    if (sums.count > 0) widen(range, number(sums.min), number(sums.max));
    ++exponent;
  }
  return range;
}

void NumberTally::transfer(Archive& archive) {
  archive(by_scale_, by_exponent_, first_exponent_, nans_, infinities_);
  if (!archive.holds(long_numbers_, [&] { long_numbers(); })) return;
  Totals& totals = *long_numbers_;
  std::string sum = totals.sum.str();
  std::string squares = totals.squares.str();
  archive(sum, squares, totals.scale, totals.shift, totals.count, totals.zeros, totals.negatives);
  if (archive.holds(totals.range, [&] { totals.range.emplace(); }))
    archive(totals.range->first, totals.range->second);
  totals.sum = Big(sum);
  totals.squares = Big(squares);
}

}  // namespace dovetail::profiler
