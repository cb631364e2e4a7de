#include <algorithm>
#include <format>
#include <ranges>
#include "catalog/query/language/binder.h"

namespace dovetail::catalog {
namespace {

using enum ColumnType;

Term whole(std::int64_t number) { return {Expression::of(number), {integer}}; }

// Engines differ about counts that are negative.
Term small_count(const Syntax& syntax, std::int64_t least, std::int64_t most = INT32_MAX) {
  const std::int64_t number = syntax.whole_number().value_or(-1);
  if (number < least || number > most)
    syntax.refuse(std::format("a whole number from {} to {} should come here", least, most));
  return whole(number);
}

Term text_call(std::string function, std::initializer_list<Term> arguments) {
  return Term::call(std::move(function), {text}, arguments).as({text});
}

Term as_text(const Term& term, const Syntax& place) {
  const ColumnType type = term.type.type;
  if (type == text || term.is_null) return term.as({text});
  if (type != integer && type != date) place.refuse("only whole numbers and dates can become text");
  Term result = term;
  result.value = {
      type == date ? Expression::Operation::date_text : Expression::Operation::integer_text,
      {term.value}};
  return result.as({text});
}

Term bin(const Term& value, const Term& width) {
  if (value.type.type == float_ || width.type.type == float_)
    return arithmetic("*", Term::call("floor", {float_}, {arithmetic("/", value, width)}), width);
  return arithmetic("-", value,
                    arithmetic("%", arithmetic("+", arithmetic("%", value, width), width), width));
}

}  // namespace

std::optional<Term> Binder::mathematics(const Syntax& call) const {
  const auto& parts = call.arguments;
  if (call.calls_one_of({"+", "-", "*", "/", "%", "bin"})) {
    count_arguments(call, 2, 2);
    const Term left = number(parts[0]);
    const Term right = number(parts[1]);
    if (call.calls("%") && (left.type.type == float_ || right.type.type == float_))
      call.refuse("% takes no floats");
    if (call.calls("bin") && parts[1].form != Syntax::Form::number)
      parts[1].refuse("the width should come here, as a number");
    return call.calls("bin") ? bin(left, right) : arithmetic(call.name, left, right);
  }
  if (!call.calls_one_of({"negative", "abs", "floor", "ceil", "round"})) return std::nullopt;
  count_arguments(call, 1, call.calls("round") ? 2 : 1);
  Term value = number(parts[0]);
  if (call.calls_one_of({"negative", "abs"}))
    return Term::call(call.name, value.type, {value.as(value.type)});
  if (value.type.type == integer) return value;
  if (!call.calls("round")) return Term::call(call.name, {value.type.type}, {value});
  // Engines round the halves of floats differently, and those of decimals alike.
  const Term digits = parts.size() == 2 ? small_count(parts[1], 0, 10) : whole(0);
  const Term exact =
      value.as({.type = decimal, .scale = value.type.type == float_ ? 12 : value.type.scale});
  return Term::call("round", {.type = decimal, .scale = static_cast<int>(digits.value.number)},
                    {exact, digits});
}

std::optional<Term> Binder::text_function(const Syntax& call) const {
  const auto& parts = call.arguments;
  const auto part = [&](std::size_t index) { return of_type(parts[index], text); };
  const auto is = [&](std::initializer_list<std::string_view> names, std::size_t least,
                      std::size_t most) {
    if (call.calls_one_of(names)) count_arguments(call, least, most);
    return call.calls_one_of(names);
  };
  if (is({"lower", "upper", "trim"}, 1, 1)) return text_call(call.name, {part(0)});
  if (is({"length", "len"}, 1, 1)) return Term::call("length", {integer}, {part(0)});
  if (is({"replace"}, 3, 3)) return text_call("replace", {part(0), part(1), part(2)});
  if (is({"left"}, 2, 2)) return text_call("substr", {part(0), whole(1), small_count(parts[1], 1)});
  if (is({"right"}, 2, 2)) return text_call("right", {part(0), small_count(parts[1], 1)});
  if (is({"substr", "substring"}, 2, 3))
    return text_call("substr",
                     {part(0), small_count(parts[1], 1),
                      parts.size() == 3 ? small_count(parts[2], 0) : whole(1'000'000'000)});
  if (is({"contains", "starts_with", "ends_with"}, 2, 2)) {
    const bool is_end = call.calls("ends_with");
    const Term wanted = part(1);
    const Term subject =
        is_end ? text_call("right", {part(0), Term::call("length", {integer}, {wanted})}) : part(0);
    if (is_end) return Term::call("=", {boolean}, {subject, wanted});
    return Term::call(call.calls("contains") ? ">=" : "=", {boolean},
                      {Term::call("position", {integer}, {subject, wanted}), whole(1)});
  }
  if (!is({"concat", "text"}, 1, 50)) return std::nullopt;
  Term joined = as_text(bind(parts[0]), parts[0]);
  for (const Syntax& next : parts | std::views::drop(1))
    joined = text_call("concat", {joined, as_text(bind(next), next)});
  return joined;
}

std::optional<Term> Binder::date_function(const Syntax& call) const {
  const auto& parts = call.arguments;
  if (call.calls_one_of({"days_between", "add_days"})) {
    count_arguments(call, 2, 2);
    const bool adds = call.calls("add_days");
    return Term::call(call.name, {adds ? date : integer},
                      {of_type(parts[0], date), of_type(parts[1], adds ? integer : date)});
  }
  const bool is_cast = call.calls_one_of({"date", "timestamp"});
  if (!is_cast && !is_date_bucket(call) &&
      !call.calls_one_of({"year_of", "quarter_of", "month_of", "day_of", "hour_of"}))
    return std::nullopt;
  count_arguments(call, 1, 1);
  const Term instant =
      of_type(parts[0], call.calls_one_of({"timestamp", "hour_of"}) ? timestamp : date);
  return is_cast ? instant
                 : Term::call(call.name, {is_date_bucket(call) ? date : integer}, {instant});
}

}  // namespace dovetail::catalog
