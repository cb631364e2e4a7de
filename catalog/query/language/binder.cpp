#include "catalog/query/language/binder.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <format>
#include <ranges>
#include "catalog/model/column_names.h"
#include "catalog/model/failure.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog {
namespace {

using enum ColumnType;
using Form = Syntax::Form;

constexpr int most_scale = 30;

Term from_text(std::string digits, SqlType type) {
  return Term{Expression::text(std::move(digits))}.as(type);
}

Term number_constant(const Syntax& syntax) {
  if (const auto number = syntax.whole_number()) return {Expression::of(*number), {integer}};
  const Scalar value = parse_value(syntax.name.starts_with('.') ? '0' + syntax.name : syntax.name);
  if (value.kind == Kind::scientific || value.kind == Kind::real)
    return from_text(syntax.name, {float_});
  if (!value.is_exact_number() || value.scale > most_scale)
    syntax.refuse("this is no number; a column with such a name goes in double quotes");
  return from_text(spell(value, {decimal}), {.type = decimal, .scale = value.scale});
}

// Those of a constant such as `-0.1` or `2`, or else none.
std::string digits_in(const Syntax& syntax) {
  const bool is_negative = syntax.calls("negative") && syntax.arguments.size() == 1;
  const Syntax& number = is_negative ? syntax.arguments.front() : syntax;
  if (number.form != Form::number || number_constant(number).type.type == float_) return "";
  return (is_negative ? "-" : "") + number.name;
}

// As a double, `0.1` would differ from the single-precision float that is shown so. One double in
// a list would make doubles of all.
void fit_constants_to_floats(std::span<Term> terms, std::span<const Syntax> parts) {
  const auto is_fraction = [](const Syntax& part) { return digits_in(part).contains('.'); };
  if (terms.front().type.type != float_ || std::ranges::none_of(parts, is_fraction)) return;
  // In `0.1 in (a, 0.2)`, two constants would meet as text.
  if (parts.size() > 2 && !digits_in(parts.front()).empty()) return;
  for (auto [term, part] : std::views::zip(terms, parts)) {
    if (const std::string digits = digits_in(part); !digits.empty())
      term = Term::call("like_float", {float_}, {{Expression::text(digits)}});
    if (part.calls("null") && &part != parts.data()) term = Term::null();
  }
}

Term instant_constant(const Syntax& syntax) {
  const Scalar value = parse_value(syntax.name);
  if (!value.is_temporal())
    syntax.refuse("a date or a time should come here, such as '2024-01-31'");
  const ColumnType type = value.kind == Kind::date   ? date
                          : value.kind == Kind::time ? time
                                                     : timestamp;
  return from_text(boost::replace_all_copy(spell(value, {type}), "T", " "), {type});
}

// A backslash takes the meaning from the next character. SQLite needs GLOB to heed letter case.
Term like(const Term& subject, const Syntax& pattern) {
  if (pattern.form != Form::text) pattern.refuse("a pattern in single quotes should come here");
  std::string like;
  std::string glob;
  bool is_escaped = false;
  for (const char c : pattern.name) {
    const bool is_plain = std::exchange(is_escaped, !is_escaped && c == '\\');
    if (is_escaped) continue;
    const bool is_wild = c == '%' || c == '_';
    like.append(c == '!' || (is_wild && is_plain) ? "!" : "") += c;
    if (is_wild && !is_plain) {
      glob += c == '%' ? '*' : '?';
    } else {
      glob += std::string_view("*?[").contains(c) ? std::string{'[', c, ']'} : std::string{c};
    }
  }
  return Term::call(like.contains('!') || like.contains('\\') ? "like" : "plain_like", {boolean},
                    {subject, {Expression::text(like)}, {Expression::text(glob)}});
}

}  // namespace

Term arithmetic(const std::string& operation, const Term& left, const Term& right) {
  SqlType type = operation == "/" ? SqlType{float_} : common_type(std::array{left, right}).value();
  if (type.type != decimal || operation != "*")
    return Term::call(operation, type, {left.as(type), right.as(type)});
  type.scale = left.type.scale + right.type.scale;
  if (type.scale > most_scale) return arithmetic(operation, left.as({float_}), right);
  const auto widened = [](const Term& term) {
    return term.as({.type = decimal, .scale = term.type.scale});
  };
  return Term::call(operation, type, {widened(left), widened(right)});
}

Term checked_column(const Term& column) {
  if (column.expected && column.expected != column.type.type)
    throw Conflict(
        std::format("the column {} was {} when the definition was saved, and is {} now; check the "
                    "definition, and save it again",
                    column.name, name_of(*column.expected), name_of(column.type.type)));
  return column;
}

bool is_date_bucket(const Syntax& syntax) {
  return syntax.calls_one_of({"day", "week", "month", "quarter", "year"});
}

void count_arguments(const Syntax& call, std::size_t least, std::size_t most) {
  if (call.arguments.size() < least)
    call.refuse(std::format("{} needs {} argument{}", call.name, least, least == 1 ? "" : "s"));
  if (call.arguments.size() > most)
    call.arguments[most].refuse(std::format("{} takes no more than {}", call.name, most));
}

Term Binder::bind(const Syntax& syntax) const {
  if (auto special = special_ ? special_(syntax) : std::nullopt) return *std::move(special);
  if (syntax.form == Form::column) return column(syntax);
  if (syntax.form == Form::text) return from_text(syntax.name, {text});
  if (syntax.form == Form::number) return number_constant(syntax);
  for (const auto family :
       {&Binder::logic, &Binder::mathematics, &Binder::text_function, &Binder::date_function}) {
    if (auto term = (this->*family)(syntax)) return *std::move(term);
  }
  if (syntax.calls("over")) syntax.refuse("OVER belongs after THEN, in a measure");
  syntax.refuse(std::format(
      "there is no function {} here; sums and counts belong in measures and having", syntax.name));
}

Term Binder::column(const Syntax& syntax) const {
  const Term* found = column_called(columns_, syntax.name);
  if (found == nullptr)
    syntax.refuse(std::format("there is no column {}; text goes in single quotes", syntax.name));
  return checked_column(*found);
}

Term Binder::of_type(const Syntax& syntax, ColumnType type) const {
  Term term =
      is_temporal(type) && syntax.form == Form::text ? instant_constant(syntax) : bind(syntax);
  if (term.type.type == type && !term.is_null) return term;
  const bool is_day = term.type.type == date || term.type.type == timestamp;
  if (!term.is_null && (!is_day || !is_temporal(type)))
    syntax.refuse(
        std::format("this is {}, and should be {}", name_of(term.type.type), name_of(type)));
  return term.as({type});
}

Term Binder::condition(const Syntax& syntax) const { return of_type(syntax, boolean); }

Term Binder::number(const Syntax& syntax) const {
  Term term = bind(syntax);
  if (!is_numeric(term.type.type))
    syntax.refuse(std::format("this is {}, and should be a number", name_of(term.type.type)));
  return term.is_null ? term.as({integer}) : term;
}

// With one type. A text among dates is a date.
std::vector<Term> Binder::alike(const Syntax& whole, std::span<const Syntax> parts) const {
  auto terms = std::ranges::to<std::vector>(
      parts | std::views::transform([this](const Syntax& each) { return bind(each); }));
  const bool has_instant =
      std::ranges::any_of(terms, [](const Term& term) { return is_temporal(term.type.type); });
  for (auto [term, part] : std::views::zip(terms, parts)) {
    if (has_instant && part.form == Form::text) term = instant_constant(part);
  }
  const auto type = common_type(terms);
  if (!type) {
    std::size_t fitting = 1;
    while (common_type(std::span(terms).first(fitting + 1))) ++fitting;
    whole.refuse(std::format("{} and {} do not go together",
                             name_of(common_type(std::span(terms).first(fitting)).value().type),
                             name_of(terms[fitting].type.type)));
  }
  for (Term& term : terms) {
    if (term.is_null || term.type.type != type->type) term = term.as(*type);
    term.type = *type;
  }
  return terms;
}

Term Binder::comparison(const Syntax& call) const {
  std::vector<Syntax> parts = call.arguments;
  // In `year(day) = 2024`, the number of the year is meant.
  if (is_date_bucket(parts[0]) && !parts[0].calls("week") && parts[1].whole_number()) {
    const Term bucket = bind(parts[0]);
    const Term part = Term::call(parts[0].name + "_of", {integer}, {bucket});
    const Binder with_part(columns_, [&](const Syntax& each) {
      return each.form == Form::column && each.name.empty() ? part : bind(each);
    });
    Syntax changed = call;
    changed.arguments[0] = {Form::column};
    return with_part.comparison(changed);
  }
  if (call.calls_one_of({"=", "<>"}) && parts[1].calls("null")) {
    const Term test = Term::call("is null", {boolean}, {bind(parts[0])});
    return call.calls("=") ? test : Term::call("not", {boolean}, {test});
  }
  std::vector<Term> terms = alike(call, parts);
  fit_constants_to_floats(terms, parts);
  if (!call.calls("between")) return Term::call(call.name, {boolean}, terms);
  return Term::call("and", {boolean},
                    {Term::call(">=", {boolean}, {terms[0], terms[1]}),
                     Term::call("<=", {boolean}, {terms[0], terms[2]})});
}

Term Binder::choice(const Syntax& call) const {
  const bool has_subject = call.calls("case of");
  const std::span<const Syntax> parts = std::span(call.arguments).subspan(has_subject ? 1 : 0);
  std::vector<Syntax> tests;
  std::vector<Syntax> values;
  if (has_subject) tests.push_back(call.arguments[0]);
  for (std::size_t index = 0; index < parts.size(); ++index)
    (index % 2 == 0 && index + 1 < parts.size() ? tests : values).push_back(parts[index]);
  const std::vector<Term> cases = has_subject ? alike(call, tests) : std::vector<Term>();
  const std::vector<Term> results = alike(call, values);
  std::vector<Term> all;
  for (std::size_t index = 0; index + 1 < results.size(); ++index) {
    all.push_back(has_subject ? Term::call("=", {boolean}, {cases[0], cases[index + 1]})
                              : condition(tests[index]));
    all.push_back(results[index]);
  }
  all.push_back(results.back());
  Term term = Term::call("", results[0].type, all);
  term.value.operation = Expression::Operation::choice;
  return term;
}

std::optional<Term> Binder::logic(const Syntax& call) const {
  const auto& parts = call.arguments;
  if (call.calls("null")) return Term::null();
  if (call.calls_one_of({"true", "false"})) return Term{Expression::call(call.name), {boolean}};
  if (call.calls_one_of({"case", "case of"})) return choice(call);
  if (call.calls_one_of({"not", "is null"})) {
    count_arguments(call, 1, 1);
    return Term::call(call.name, {boolean},
                      {call.calls("not") ? condition(parts[0]) : bind(parts[0])});
  }
  if (!call.calls_one_of({"and", "or", "like", "coalesce", "nullif", "=", "<>", "<", "<=", ">",
                          ">=", "in", "between"}))
    return std::nullopt;
  const std::size_t count = call.calls("between") ? 3 : 2;
  count_arguments(call, count, call.calls_one_of({"in", "coalesce"}) ? SIZE_MAX : count);
  if (call.calls_one_of({"and", "or"}))
    return Term::call(call.name, {boolean}, {condition(parts[0]), condition(parts[1])});
  if (call.calls("like")) return like(of_type(parts[0], text), parts[1]);
  if (!call.calls_one_of({"coalesce", "nullif"})) return comparison(call);
  const std::vector<Term> terms = alike(call, parts);
  return Term::call(call.name, terms[0].type, terms);
}

}  // namespace dovetail::catalog
