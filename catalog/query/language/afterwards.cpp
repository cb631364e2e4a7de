#include "catalog/query/language/afterwards.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <chrono>
#include <format>
#include <map>
#include <ranges>
#include "catalog/query/language/binder.h"
#include "catalog/values/amount.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog {
namespace {

using Amounts = std::vector<std::optional<Amount>>;  // One for each row.
using Range = std::pair<std::int64_t, std::int64_t>;

constexpr std::int64_t far = std::int64_t{1} << 60;

std::chrono::year_month_day date_of(std::int64_t days) {
  return std::chrono::sys_days(std::chrono::days(days));
}

// Neighbouring periods have neighbouring numbers, whether or not they have rows.
std::int64_t period_of(const Syntax& axis, const std::string& value) {
  if (axis.calls("bin"))
    return round(Amount(value) / Amount(axis.arguments[1].name)).convert_to<std::int64_t>();
  const auto days =
      static_cast<std::int64_t>(floor_divide<nanos_per_day>(parse_value(value).digits));
  if (axis.calls("week")) return (days + 3) / 7;
  const auto date = date_of(days);
  const std::int64_t months =
      12 * std::int64_t{static_cast<int>(date.year())} + static_cast<unsigned>(date.month()) - 1;
  if (axis.calls("month") || axis.calls("quarter"))
    return axis.calls("month") ? months : months / 3;
  return axis.calls("year") ? months / 12 : days;
}

class Windows {
 public:
  Windows(const Compiled& query, const ValueRows& rows)
      : axis_(query.keys[0]), is_dated_(query.columns[0].type.type == ColumnType::date) {
    std::int64_t rank = 0;
    for (const auto [index, row] : std::views::enumerate(rows)) {
      rank += index > 0 && row[0] != rows[index - 1][0] ? 1 : 0;
      const bool is_spaced = is_dated_ || axis_.calls("bin");
      periods_.push_back(!row[0] ? far : is_spaced ? period_of(axis_, *row[0]) : rank);
      series_[ValueRow(row.begin() + 1, row.begin() + std::ssize(query.keys))].push_back(index);
    }
  }

  [[nodiscard]] Amounts evaluate(const Syntax& syntax, const Amounts& values) const {
    if (syntax.form == Syntax::Form::column && boost::iequals(syntax.name, "Value")) return values;
    if (syntax.form == Syntax::Form::number && parse_value(syntax.name).is_exact_number())
      return {values.size(), Amount(syntax.name)};
    if (syntax.calls("over")) return over(syntax, values);
    if (syntax.calls("negative") && syntax.arguments.size() == 1)
      return combine('-', Amounts(values.size(), Amount(0)), evaluate(syntax.arguments[0], values));
    if (syntax.form != Syntax::Form::call ||
        !std::ranges::contains(std::array{"+", "-", "*", "/"}, syntax.name))
      syntax.refuse(
          "after THEN come [Value], numbers, arithmetic, and Sum, Avg or Count with OVER");
    return combine(syntax.name[0], evaluate(syntax.arguments[0], values),
                   evaluate(syntax.arguments[1], values));
  }

 private:
  static std::optional<Amount> quotient(const Amount& above, const Amount& below) {
    if (below == 0) return std::nullopt;
    return Amount(std::format("{}", (above / below).convert_to<double>()));
  }

  static Amounts combine(char operation, Amounts left, const Amounts& right) {
    for (auto [a, b] : std::views::zip(left, right)) {
      if (!a || !b) {
        a.reset();
      } else if (operation == '/') {
        a = quotient(*a, *b);
      } else {
        a = operation == '+' ? *a + *b : operation == '-' ? *a - *b : *a * *b;
      }
    }
    return left;
  }

  [[nodiscard]] std::int64_t a_year_before(std::int64_t period) const {
    for (const auto& [bucket, count] :
         {std::pair("week", 52), {"month", 12}, {"quarter", 4}, {"year", 1}}) {
      if (axis_.calls(bucket)) return period - count;
    }
    const auto date = date_of(period) - std::chrono::years(1);
    return date.ok() ? std::chrono::sys_days(date).time_since_epoch().count() : -far;
  }

  [[nodiscard]] Range reach(const Syntax& way, std::int64_t period) const {
    if (way.calls("all")) return {-far, far};
    if (way.calls("allprevious")) return {-far, period};
    if (way.calls("allnext")) return {period, far};
    if (way.calls("lastperiods"))
      return {period + 1 - std::min(far, way.arguments[0].whole_number().value()), period};
    if (way.calls("previous") || way.calls("previousperiod")) return {period - 1, period - 1};
    if (way.calls("next") || way.calls("nextperiod")) return {period + 1, period + 1};
    if (!way.calls("previousyear"))
      way.refuse(
          "All, AllPrevious, AllNext, LastPeriods, Previous, Next or PreviousYear should come "
          "here");
    if (!is_dated_) way.refuse("PreviousYear needs an axis of dates");
    return {a_year_before(period), a_year_before(period)};
  }

  void check(const Syntax& function, const Syntax& way) const {
    if (!function.calls("sum") && !function.calls("avg") && !function.calls("count"))
      function.refuse("Sum, Avg or Count should come here");
    count_arguments(function, 1, 1);
    const std::size_t count = way.calls("lastperiods") ? 2 : 1;
    count_arguments(way, count, count);
    if (!boost::iequals(way.arguments.back().name, "Axis.X"))
      way.arguments.back().refuse("[Axis.X] should come here");
    if (count == 2 && way.arguments[0].whole_number().value_or(0) < 1)
      way.arguments[0].refuse("the number of periods should come here");
    std::ignore = reach(way, 0);
  }

  [[nodiscard]] Amounts over(const Syntax& syntax, const Amounts& values) const {
    count_arguments(syntax, 2, 2);
    const Syntax& function = syntax.arguments[0];
    check(function, syntax.arguments[1]);
    const Amounts inner = evaluate(function.arguments[0], values);
    Amounts result(values.size());
    for (const auto& [key, rows] : series_) {
      std::vector<Amount> sums(1);
      std::vector<std::int64_t> counts(1);
      for (const std::size_t row : rows) {
        sums.push_back(sums.back() + inner[row].value_or(0));
        counts.push_back(counts.back() + (inner[row] ? 1 : 0));
      }
      const auto period = [this](std::size_t row) { return periods_[row]; };
      for (const std::size_t row : rows) {
        const auto [first, last] = reach(syntax.arguments[1], periods_[row]);
        const auto from = std::ranges::lower_bound(rows, first, {}, period) - rows.begin();
        const auto to = std::ranges::upper_bound(rows, last, {}, period) - rows.begin();
        const Amount count = counts[to] - counts[from];
        if (function.calls("count")) {
          result[row] = count;
        } else if (count > 0) {
          result[row] = function.calls("sum") ? sums[to] - sums[from]
                                              : quotient(sums[to] - sums[from], count);
        }
      }
    }
    return result;
  }

  const Syntax& axis_;
  bool is_dated_;
  std::vector<std::int64_t> periods_;
  std::map<ValueRow, std::vector<std::size_t>> series_;
};

}  // namespace

void work_out_afterwards(const Compiled& query, ValueRows& rows) {
  if (query.afterwards.empty()) return;
  const Windows windows(query, rows);
  for (const auto& [column, then] : query.afterwards) {
    Amounts values;
    for (const ValueRow& row : rows) values.push_back(amount_of(row[column]));
    for (auto [row, value] : std::views::zip(rows, windows.evaluate(then, values)))
      row[column] = value.transform([](const Amount& amount) { return spell(amount); });
  }
}

}  // namespace dovetail::catalog
