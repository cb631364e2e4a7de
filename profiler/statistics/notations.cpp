#include "profiler/statistics/notations.h"

#include <re2/re2.h>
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
      if (column.near_type) evidence.append_range(column.near_type->examples);
    }
    auto fit = fit_of(notation, column, evidence);
    if (fit && (fits.empty() || fit->values != fits.front().values))
      fits.push_back(*std::move(fit));
  }
  return std::ranges::to<std::vector>(fits | std::views::transform(&Fit::notation));
}

// Such as `1.200` and `900`, which are plain decimals too.
bool points_may_group(const ColumnProfile& column, const std::vector<catalog::Value>& specimens) {
  static const RE2 grouped(R"( *[-+]?9{1,3}\.999 *|[^.]*)");
  const auto is_small = [](const std::string& value) {
    return value.starts_with("0.") || value.starts_with("-0.");
  };
  return column.type == catalog::ColumnType::decimal && column.numbers &&
         column.numbers->scale <= 3 && std::ranges::none_of(specimens, is_small) &&
         std::ranges::all_of(
             column.shapes, [](const auto& shape) { return RE2::FullMatch(shape.value, grouped); });
}

// The notations to try, by the columns' positions. A column that fits two is in both rounds.
using Rounds = std::array<std::map<std::size_t, ColumnNotation>, 2>;

Rounds rounds_for(const Profiled& profiled) {
  const std::optional<catalog::Dialect>& dialect = profiled.profile.reading.dialect;
  bool may_have_decimal_commas = dialect && dialect->delimiter == ';';
  Rounds rounds;
  for (const auto [position, column] : std::views::enumerate(profiled.profile.columns)) {
    if (column.type != catalog::ColumnType::text || !profiled.are_untyped[position] ||
        profiled.specimens[position].empty())
      continue;
    for (auto [round, candidate] :
         std::views::zip(rounds, candidates_for(column, profiled.specimens[position]))) {
      round[position] = candidate;
      may_have_decimal_commas |= candidate.notation == Notation::decimal_comma;
    }
  }
  // The numbers of sheets and of JSON have no notation.
  if (!may_have_decimal_commas || !dialect || dialect->delimiter == '\0') return rounds;
  for (const auto [position, column] : std::views::enumerate(profiled.profile.columns)) {
    if (profiled.are_untyped[position] && points_may_group(column, profiled.specimens[position]))
      rounds.front()[position] = {column.name, Notation::decimal_comma};
  }
  return rounds;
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
  Trials trials;
  for (const auto& round : rounds_for(profiled)) {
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
  const char delimiter = profile.reading.dialect ? profile.reading.dialect->delimiter : '\0';
  std::set<Notation> seen;
  for (const auto [position, column] : std::views::enumerate(profile.columns)) {
    const bool may_be_thousands = delimiter == ';' && trials.contains(position);
    if (column.type == catalog::ColumnType::decimal && !may_be_thousands)
      seen.insert(Notation::decimal_point);
  }
  for (const auto& [position, fitting] : trials) {
    const Trial& trial = fitting.front();
    if (fitting.size() == 1 && is_for_numbers(trial.notation.notation) &&
        trial.profile.type == catalog::ColumnType::decimal)
      seen.insert(trial.notation.notation);
  }
  if (seen.empty() && delimiter == ',') return Notation::decimal_point;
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

bool is_named_for_dates(const ColumnProfile& column) {
  return std::ranges::any_of(catalog::name_words(column.name), [](const std::string& word) {
    return word == "date" || word == "day" || word.ends_with("datum");
  });
}

// `10.04.01` is as likely a version, a code or a time.
bool may_be_no_date(const ColumnProfile& column) {
  static const RE2 short_date(R"( *99\.99\.99 *)");
  return std::ranges::any_of(
      column.shapes, [](const auto& shape) { return RE2::FullMatch(shape.value, short_date); });
}

// Null if the column stays as it is, perhaps with a warning.
Trial* choose(std::vector<Trial>& fitting, const ColumnProfile& column,
              std::optional<Notation> usual, std::vector<std::string>& warnings) {
  const bool is_text = column.type == catalog::ColumnType::text;
  if (is_text && may_be_no_date(column) && !is_named_for_dates(column)) {
    warnings.push_back("the column " + column.name +
                       " stays text; if it holds dates, set its notation to day_first");
    return nullptr;
  }
  const auto is_chosen = [&](const Trial& trial) {
    return trial.notation.notation == usual || (is_text && fitting.size() == 1);
  };
  if (const auto chosen = std::ranges::find_if(fitting, is_chosen); chosen != fitting.end())
    return &*chosen;
  if (is_text) {
    warnings.push_back(doubt_about(fitting));
  } else if (!usual) {
    warnings.push_back(
        "the points in the column " + column.name +
        " are read as decimal points; if they mark thousands, set its notation to decimal_comma");
  }
  return nullptr;
}

// From 1954 to 2064, as spreadsheets count days.
bool may_hold_day_numbers(const ColumnProfile& column) {
  if (column.type != catalog::ColumnType::integer || !column.min || column.min->size() != 5 ||
      column.max->size() != 5 || column.min < "20000" || column.max > "60000")
    return false;
  return is_named_for_dates(column);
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
    Trial* chosen = choose(fitting, profile.columns[position], usual, profile.reading.warnings);
    if (chosen == nullptr) continue;
    profile.columns[position] = std::move(chosen->profile);
    profiled.sketches[position] = std::move(chosen->sketch);
    profiled.specimens[position] = std::move(chosen->specimens);
    profile.reading.notations.push_back(chosen->notation);
  }
  profile.keys = find_keys(profile.columns);
}

}  // namespace dovetail::profiler
