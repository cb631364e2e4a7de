#include "profiler/statistics/typing.h"

#include <algorithm>

namespace dovetail::profiler {
namespace {

using catalog::ColumnType;
using catalog::Kind;

struct Fit {
  ColumnType type = ColumnType::text;
  std::uint64_t values = 0;
};

Fit numeric_fit(const Tally& tally) {
  const std::uint64_t fixed = tally.count({Kind::integer, Kind::decimal});
  const std::uint64_t finite = fixed + tally.count({Kind::scientific, Kind::real});
  // `Nan` and `INF` alone are a name and a code.
  if (finite == 0) return {};
  const std::uint64_t all = finite + tally.count({Kind::non_finite});
  if (all > fixed) return {ColumnType::float_, all};
  return {tally.count({Kind::decimal}) > 0 ? ColumnType::decimal : ColumnType::integer, all};
}

Fit best_fit(const Tally& tally) {
  const std::uint64_t timestamps = tally.count({Kind::timestamp, Kind::zoned_timestamp});
  const Fit dates{timestamps > 0 ? ColumnType::timestamp : ColumnType::date,
                  timestamps + tally.count({Kind::date})};
  return std::ranges::max(
      {Fit(), numeric_fit(tally), dates, Fit{ColumnType::time, tally.count({Kind::time})},
       Fit{ColumnType::boolean, tally.count({Kind::boolean})}},
      {}, &Fit::values);
}

std::uint64_t real_values(const Tally& tally) {
  return tally.cells() - tally.count({Kind::blank, Kind::null_word});
}

}  // namespace

catalog::Spelling decide_type(const catalog::CellFormat& format, const Tally& tally) {
  if (format.layout != catalog::CellFormat::Layout::untyped) return format.spelling;
  const Fit fit = best_fit(tally);
  if (fit.values < real_values(tally)) return {};
  // A column of prices may hold only whole numbers, or nothing yet.
  const bool is_narrower = fit.values == 0 || (is_numeric(fit.type) && format.declared > fit.type &&
                                               is_numeric(*format.declared));
  return {.type = is_narrower ? format.declared.value_or(fit.type) : fit.type,
          .zoned = tally.count({Kind::zoned_timestamp}) > 0};
}

std::optional<catalog::NearType> find_near_type(const Tally& tally) {
  const Fit fit = best_fit(tally);
  const std::uint64_t misfits = real_values(tally) - fit.values;
  if (misfits == 0 || misfits * 9 > fit.values) return std::nullopt;
  return catalog::NearType{fit.type, misfits, tally.examples.values()};
}

}  // namespace dovetail::profiler
