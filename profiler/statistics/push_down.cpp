#include "profiler/statistics/push_down.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include "catalog/values/arrow_cells.h"
#include "catalog/values/keys.h"
#include "catalog/values/parse.h"
#include "catalog/values/utf8.h"
#include "profiler/statistics/describe.h"
#include "profiler/statistics/distribution.h"
#include "profiler/statistics/summary_sql.h"
#include "profiler/statistics/top_values.h"

namespace dovetail::profiler {
namespace {

using catalog::ColumnProfile;
using catalog::ColumnType;
using catalog::Count;
using catalog::Scalar;
using Column = catalog::DeclaredColumn;
using Row = std::vector<std::optional<std::string>>;  // As the database spells it.

constexpr double sketch_keys = 1200;
constexpr double sample_rows = 16'384;
constexpr std::size_t columns_at_once = 100;

std::uint64_t whole(const std::optional<std::string>& text) {
  return static_cast<std::uint64_t>(catalog::parse_value(text.value_or("0")).digits);
}

std::optional<double> finite(const std::optional<std::string>& text) {
  const Scalar value = catalog::parse_value(text.value_or(""));
  return value.is_exact_number() || value.kind == catalog::Kind::real
             ? std::optional(static_cast<double>(value.position()))
             : std::nullopt;
}

// Values with their counts, as evidence of a column that holds nothing else.
class Counted {
 public:
  explicit Counted(ColumnType type)
      : format_(catalog::format_of(*catalog::declared_field("", type))) {}

  void add(std::string_view text, std::uint64_t count) {
    // The tallies read whole words, and so a little past the end.
    std::string padded(text);
    padded.reserve(text.size() + catalog::text_padding);
    counts_[std::move(padded)] += count;
  }

  // Points into this.
  [[nodiscard]] ColumnEvidence evidence() const {
    ColumnEvidence all{format_};
    for (const auto& [text, count] : counts_) {
      const Scalar as_text{.kind = catalog::trimmed(text).empty() ? catalog::Kind::blank
                                                                  : catalog::Kind::text};
      const std::size_t length = format_.spelling.type == ColumnType::binary
                                     ? text.size()
                                     : catalog::count_characters(text);
      all.observations.push_back({.scalar = format_.declared ? catalog::parse_value(text) : as_text,
                                  .text = text,
                                  .count = count,
                                  .length = static_cast<std::uint32_t>(length)});
      all.tally.add(all.observations.back(), format_);
    }
    return all;
  }

  [[nodiscard]] DescribedColumn described(std::uint64_t rows) const {
    ColumnEvidence all = evidence();
    return describe(all, std::max(rows, all.tally.cells()));
  }

 private:
  catalog::CellFormat format_;
  std::map<std::string, std::uint64_t> counts_;
};

class PushDown {
 public:
  PushDown(const catalog::Server& server, const std::string& select, const PassOptions& options)
      : server_(server), sql_(server, select), options_(options) {}

  void add(std::span<const Column> columns, Profiled& result) {
    const Row counts = first_row(sql_.counts(columns));
    rows_ = result.profile.rows = whole(counts.at(0));
    std::vector<DescribedColumn> described;
    std::vector<Column> large;
    std::vector<ColumnProfile*> large_profiles;
    described.reserve(columns.size());
    for (std::size_t next = 1; const Column& column : columns) {
      const std::uint64_t filled = whole(counts.at(next++));
      const std::uint64_t distinct = whole(counts.at(next++));
      // An estimate may be a little low.
      const bool is_small = distinct < max_counted_values * 95 / 100;
      described.push_back(
          is_small
              ? counted(sql_.commonest(column, 2 * max_counted_values), column).described(rows_)
              : sketched(column, filled, distinct));
      described.back().profile.name = column.name;
      if (is_small) continue;
      large.push_back(column);
      large_profiles.push_back(&described.back().profile);
    }
    if (!large.empty()) add_figures(large, large_profiles);
    for (DescribedColumn& each : described) {
      result.profile.columns.push_back(std::move(each.profile));
      result.sketches.push_back(std::move(each.sketch));
      result.specimens.push_back(std::move(each.specimens));
      result.are_untyped.push_back(false);
    }
  }

 private:
  void each_row(const std::string& sql,
                const std::function<void(const catalog::Result::Row&)>& visit) const {
    server_.each_row(sql, options_.stop, options_.statement_time, visit);
  }

  [[nodiscard]] Row first_row(const std::string& sql) const {
    Row first;
    each_row(sql, [&](const auto& row) { first.assign(row.begin(), row.end()); });
    return first;
  }

  [[nodiscard]] Counted counted(const std::string& sql, const Column& column,
                                std::uint64_t highest_hash = UINT64_MAX) const {
    Counted values(column.type);
    each_row(sql, [&](const auto& row) {
      if (!row[0]) return;
      // The database's hash of what cannot be a key is not ours.
      const Scalar scalar = is_textual(column.type) ? Scalar() : catalog::parse_value(*row[0]);
      const bool is_text = scalar.kind == catalog::Kind::text;
      const bool is_chosen =
          !is_text && !can_be_key(scalar) && server_.key_test("", {}).has_value();
      if (is_chosen || (is_text ? catalog::text_key(*row[0]) : scalar_key(scalar)) <= highest_hash)
        values.add(*row[0], whole(std::string(row[1].value_or("0"))));
    });
    return values;
  }

  // The values with the lowest hashes give the sketch, the shapes and the specimens.
  [[nodiscard]] DescribedColumn sketched(const Column& column, std::uint64_t filled,
                                         std::uint64_t distinct) const {
    const auto highest =
        static_cast<std::uint64_t>(std::ldexp(sketch_keys / static_cast<double>(distinct), 64));
    DescribedColumn result = counted(sql_.lowest(column, highest), column, highest).described(0);
    ColumnProfile& profile = result.profile;
    if (!result.sketch.keys.empty()) result.sketch.threshold = highest;
    for (catalog::ValueCount& shape : profile.shapes)
      shape.count = Sampling{profile.filled, filled}.scale(static_cast<double>(shape.count.value));
    const bool has_misfits = profile.type != column.type;
    profile.filled = filled;
    profile.nulls = rows_ - filled;
    const ColumnProfile top =
        counted(sql_.commonest(column, most_top_values), column).described(0).profile;
    const bool is_unique = top.filled == top.distinct.value;
    profile.top_values = top.type == profile.type && !has_misfits
                             ? top.top_values
                             : std::vector<catalog::ValueCount>();
    profile.uniqueness = is_unique ? catalog::Uniqueness::unique : catalog::Uniqueness::repeats;
    const std::uint64_t margin = sql_.counts_exactly() ? 0 : distinct / 40;
    profile.distinct =
        is_unique ? Count::exactly(filled)
                  : Count{std::min(distinct, filled - 1), std::min(distinct - margin, filled - 1),
                          std::min(distinct + margin, filled - 1)};
    profile.distribution.reset();
    return result;
  }

  void add_figures(std::span<const Column> columns,
                   std::span<ColumnProfile* const> profiles) const {
    const Row row = first_row(sql_.figures(columns));
    std::span<const std::optional<std::string>> rest = row;
    std::vector<Column> ordered;
    std::vector<ColumnProfile*> ordered_profiles;
    for (auto [column, profile] : std::views::zip(columns, profiles)) {
      const SummarySql::Figures figures = SummarySql::take_figures(rest, column);
      set_extremes(*profile, figures.least.value_or(""), figures.greatest.value_or(""));
      if (is_textual(column.type)) {
        profile->lengths = {whole(figures.shortest), whole(figures.longest),
                            finite(figures.mean_length).value_or(0)};
        profile->blanks = whole(figures.blanks);
      }
      if (is_numeric(column.type) && profile->numbers) set_numbers(*profile, figures);
      if (is_textual(profile->type) || !profile->min || !profile->max) continue;
      ordered.push_back(column);
      ordered_profiles.push_back(profile);
    }
    if (!ordered.empty()) add_distributions(ordered, ordered_profiles);
  }

  static void set_extremes(ColumnProfile& profile, const std::string& least,
                           const std::string& greatest) {
    const auto spelled = [&](const std::string& text) -> std::optional<catalog::Value> {
      if (is_textual(profile.type)) return catalog::spell(text, profile.type);
      const Scalar value = catalog::parse_value(text);
      const bool fits = value.is_temporal() || finite(text);
      return fits ? std::optional(
                        spell(value, {profile.type, value.kind == catalog::Kind::zoned_timestamp}))
                  : std::nullopt;
    };
    profile.min = spelled(least);
    profile.max = spelled(greatest);
  }

  static void set_numbers(ColumnProfile& profile, const SummarySql::Figures& figures) {
    const std::uint64_t count = whole(figures.finite);
    const auto sum = finite(figures.sum);
    const auto variance = finite(figures.variance);
    profile.numbers = {
        .sum = sum ? std::optional(spell(catalog::parse_value(*figures.sum), {profile.type}))
                   : std::nullopt,
        .mean = sum.transform([&](double all) { return all / static_cast<double>(count); }),
        .variance = variance,
        .stddev = variance.transform([](double value) { return std::sqrt(value); }),
        .zeros = whole(figures.zeros),
        .negatives = whole(figures.negatives),
        .nans = profile.filled - std::min(count, profile.filled),
        .scale = profile.numbers->scale};
  }

  void add_distributions(std::span<const Column> columns,
                         std::span<ColumnProfile* const> profiles) const {
    auto samples = std::ranges::to<std::vector>(
        columns | std::views::transform([](const Column& column) { return Counted(column.type); }));
    each_row(sql_.sample(columns, sample_rows / static_cast<double>(rows_)), [&](const auto& row) {
      for (auto [sample, value] : std::views::zip(samples, row)) {
        if (value) sample.add(*value, 1);
      }
    });
    for (auto [sample, profile] : std::views::zip(samples, profiles)) {
      ColumnEvidence evidence = sample.evidence();
      std::erase_if(evidence.observations, [](const Observation& seen) {
        return !seen.scalar.is_temporal() && !finite(std::string(seen.text));
      });
      Sampling sampling{.cells = profile->filled};
      for (const Observation& seen : evidence.observations) sampling.sampled += seen.count;
      if (sampling.sampled == 0 || sampling.sampled > sampling.cells) continue;
      profile->distribution =
          describe_distribution(evidence.observations, catalog::parse_value(*profile->min),
                                catalog::parse_value(*profile->max),
                                {profile->type, profile->min->ends_with('Z')}, sampling);
    }
  }

  const catalog::Server& server_;
  SummarySql sql_;
  const PassOptions& options_;
  std::uint64_t rows_ = 0;
};

}  // namespace

Profiled profile_in_database(const catalog::Server& server, const std::string& select,
                             std::span<const Column> columns, const PassOptions& options) {
  Profiled result;
  PushDown push_down(server, select, options);
  for (const auto some : columns | std::views::chunk(columns_at_once)) push_down.add(some, result);
  result.profile.keys = find_keys(result.profile.columns);
  if (options.on_progress) options.on_progress(0, result.profile.rows);
  return result;
}

}  // namespace dovetail::profiler
