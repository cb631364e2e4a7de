#include "profiler/statistics/notations.h"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>
#include "catalog/model/enum_names.h"
#include "catalog/values/name_words.h"
#include "catalog/values/notation.h"

namespace dovetail::profiler {
namespace {

using catalog::ColumnNotation;
using catalog::ColumnProfile;
using catalog::Notation;

// Some values of a column, as one notation reads them.
struct Fit {
  ColumnNotation notation;
  std::vector<std::string> values;
};

bool is_for_numbers(Notation notation) {
  return notation == Notation::decimal_point || notation == Notation::decimal_comma;
}

// Phone and identity numbers come in groups too, but are all of one length and have no fraction.
bool is_rather_a_code(const Fit& fit, const ColumnProfile& column) {
  const auto has_fraction = [](const std::string& value) { return value.contains('.'); };
  if (!fit.notation.unit.empty() || std::ranges::any_of(fit.values, has_fraction)) return false;
  const std::string& least = column.min.value();
  return least.contains(' ') ||
         (column.lengths->min == column.lengths->max && least.size() > 7 && !least.contains(','));
}

std::optional<Fit> fit_of(Notation notation, const ColumnProfile& column,
                          const std::vector<std::string>& evidence) {
  Fit fit{{column.name, notation}};
  for (const std::string& text : evidence) {
    auto value = respell(text, notation);
    if (!value) return std::nullopt;
    // Amounts in two currencies cannot be added.
    if (!value->unit.empty() && !fit.notation.unit.empty() && value->unit != fit.notation.unit)
      return std::nullopt;
    if (!value->unit.empty()) fit.notation.unit = value->unit;
    if (!value->plain.empty()) fit.values.push_back(std::move(value->plain));
  }
  if (fit.values.empty() || (is_for_numbers(notation) && is_rather_a_code(fit, column)))
    return std::nullopt;
  // `F` alone is more likely a sex, and `N` a direction.
  if (notation == Notation::truth_words &&
      std::ranges::min(fit.values) == std::ranges::max(fit.values))
    return std::nullopt;
  return fit;
}

// One, or two that read the values differently.
std::vector<ColumnNotation> candidates_for(const ColumnProfile& column,
                                           const std::vector<catalog::Value>& specimens) {
  using enum Notation;
  std::vector<Fit> fits;
  std::vector<std::string> evidence;
  for (const Notation notation :
       {decimal_point, decimal_comma, day_first, month_first, truth_words}) {
    if (!respell(specimens.front(), notation)) continue;
    if (evidence.empty()) {
      evidence = specimens;
      evidence.insert(evidence.end(), {column.min.value(), column.max.value()});
      if (column.near_type)
        std::ranges::copy(column.near_type->examples, std::back_inserter(evidence));
    }
    auto fit = fit_of(notation, column, evidence);
    if (fit && (fits.empty() || fit->values != fits.front().values))
      fits.push_back(*std::move(fit));
  }
  return std::ranges::to<std::vector>(fits | std::views::transform(&Fit::notation));
}

// A column profiled in a notation that fits all its values.
struct Trial {
  ColumnNotation notation;
  ColumnProfile profile;
  catalog::KeySketch sketch;
  std::vector<catalog::Value> specimens;
};

using Trials = std::map<std::size_t, std::vector<Trial>>;  // By the column's position.

Trials try_candidates(const Profiled& profiled, const OpenInNotations& open,
                      const PassOptions& options) {
  std::array<std::map<std::size_t, ColumnNotation>, 2> rounds;
  for (const auto [position, column] : std::views::enumerate(profiled.profile.columns)) {
    if (column.type != catalog::ColumnType::text || !profiled.are_untyped[position] ||
        profiled.specimens[position].empty())
      continue;
    for (auto [round, candidate] :
         std::views::zip(rounds, candidates_for(column, profiled.specimens[position])))
      round[position] = candidate;
  }
  Trials trials;
  for (const auto& round : rounds) {
    if (round.empty()) break;
    Profiled again = profile(*open(std::ranges::to<std::vector>(round | std::views::values)),
                             {options.threads, options.stop});
    for (auto [position, notation, column, sketch, specimens] :
         std::views::zip(round | std::views::keys, again.profile.reading.notations,
                         again.profile.columns, again.sketches, again.specimens)) {
      if (notation.misfits == 0 && column.type != catalog::ColumnType::text)
        trials[position].emplace_back(notation, std::move(column), std::move(sketch),
                                      std::move(specimens));
    }
  }
  return trials;
}

// What `1,234` is in this table, going by its other columns, or else by its delimiter.
std::optional<Notation> usual_for_numbers(const catalog::Profile& profile, const Trials& trials) {
  std::set<Notation> seen;
  for (const ColumnProfile& column : profile.columns) {
    if (column.type == catalog::ColumnType::decimal) seen.insert(Notation::decimal_point);
  }
  for (const auto& [position, fitting] : trials) {
    const Trial& trial = fitting.front();
    if (fitting.size() == 1 && is_for_numbers(trial.notation.notation) &&
        trial.profile.type == catalog::ColumnType::decimal)
      seen.insert(trial.notation.notation);
  }
  if (seen.empty() && profile.reading.dialect && profile.reading.dialect->delimiter == ',')
    return Notation::decimal_point;
  return seen.size() == 1 ? std::optional(*seen.begin()) : std::nullopt;
}

std::string doubt_about(const std::vector<Trial>& both) {
  const ColumnNotation& first = both.front().notation;
  return std::format(
      "the column {} stays text, since nothing says {}; set its notation to {} or {}", first.column,
      is_for_numbers(first.notation) ? "whether its comma or point marks thousands or decimals"
                                     : "whether its dates put the day or the month first",
      name_of(first.notation), name_of(both.back().notation.notation));
}

// From 1954 to 2064, as spreadsheets count days.
bool may_hold_day_numbers(const ColumnProfile& column) {
  if (column.type != catalog::ColumnType::integer || !column.min || column.min->size() != 5 ||
      column.max->size() != 5 || column.min < "20000" || column.max > "60000")
    return false;
  return std::ranges::any_of(catalog::name_words(column.name), [](const std::string& word) {
    return word == "date" || word == "day" || word == "datum";
  });
}

}  // namespace

void settle_notations(Profiled& profiled, const OpenInNotations& open, const PassOptions& options) {
  catalog::Profile& profile = profiled.profile;
  for (const auto [column, is_untyped] : std::views::zip(profile.columns, profiled.are_untyped)) {
    if (is_untyped && may_hold_day_numbers(column))
      profile.reading.warnings.push_back(
          "the column " + column.name +
          " may hold a spreadsheet's day numbers; if so, save it with a date format");
  }
  Trials trials = try_candidates(profiled, open, options);
  if (trials.empty()) return;
  const auto usual = usual_for_numbers(profile, trials);
  for (auto& [position, fitting] : trials) {
    const auto chosen = fitting.size() == 1
                            ? fitting.begin()
                            : std::ranges::find(fitting, usual, [](const Trial& trial) {
                                return std::optional(trial.notation.notation);
                              });
    if (chosen == fitting.end()) {
      profile.reading.warnings.push_back(doubt_about(fitting));
      continue;
    }
    profile.columns[position] = std::move(chosen->profile);
    profiled.sketches[position] = std::move(chosen->sketch);
    profiled.specimens[position] = std::move(chosen->specimens);
    profile.reading.notations.push_back(chosen->notation);
  }
  profile.keys = find_keys(profile.columns);
}

}  // namespace dovetail::profiler
