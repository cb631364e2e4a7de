#include "catalog/values/notation.h"

#include <re2/re2.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <format>
#include "catalog/values/parse.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view text, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return word.size() == text.size() && boost::iequals(text, word);
  });
}

// Each takes one of the words off an end of the text, and returns it.
std::string_view take_front(std::string_view& text, Words words) {
  for (const std::string_view word : words) {
    if (!text.starts_with(word)) continue;
    text.remove_prefix(word.size());
    return word;
  }
  return {};
}

std::string_view take_back(std::string_view& text, Words words) {
  for (const std::string_view word : words) {
    if (!text.ends_with(word)) continue;
    text.remove_suffix(word.size());
    return word;
  }
  return {};
}

const Words spaces{" ", "\u00A0", "\u202F", "\u2009"};
const Words minus_signs{"-", "\u2212"};
const Words units{"%",  "US$", "R$",  "$",   "€",   "£",   "¥",   "₹",   "₩",   "₽",  "zł",
                  "Kč", "kr",  "USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR"};

std::string_view take_unit(std::string_view& text) {
  if (is_digit(text.front()) && is_digit(text.back())) return {};
  if (const auto unit = take_front(text, units); !unit.empty()) {
    take_front(text = trimmed(text), spaces);
    return unit;
  }
  const auto unit = take_back(text, units);
  take_back(text = trimmed(text), spaces);
  return unit;
}

// Takes groups of three digits, or India's of two before the last.
bool take_groups(std::string_view& text, std::string_view mark, std::string& digits) {
  const Words marks{mark, " ", "\u00A0", "\u202F", "\u2009", "'", "’"};
  const std::string_view used = take_front(text, marks);
  if (used.empty()) return true;
  if (digits.empty() || digits.size() > 3 || digits.front() == '0') return false;
  std::string_view group;
  do {
    group = take_digits(text);
    if (group.size() != 3 && (group.size() != 2 || used != ",")) return false;
    digits += group;
  } while (!take_front(text, {used}).empty());
  return group.size() == 3;
}

// A spreadsheet's accounting format writes zero as a dash beside the currency.
std::optional<Respelled> accounting_zero(std::string_view text) {
  const std::string_view unit = take_unit(text);
  return text == "-" && unit != "%" ? std::optional(Respelled{"0", unit}) : std::nullopt;
}

std::optional<Respelled> respell_number(std::string_view text, std::string_view point,
                                        std::string_view group_mark) {
  if (std::ranges::none_of(text, is_digit)) return accounting_zero(text);
  bool negative = false;
  const auto take_sign = [&] {
    if (negative || text.size() < 2) return;
    if (text.starts_with('(') && text.ends_with(')') && text.size() > 2) {
      text = text.substr(1, text.size() - 2);
      negative = true;
    } else {
      negative = !take_front(text, minus_signs).empty() || !take_back(text, {"-"}).empty();
    }
  };
  take_sign();
  if (text.empty()) return std::nullopt;
  Respelled number{.unit = take_unit(text)};
  take_sign();
  const bool plus = !negative && !take_front(text, {"+"}).empty();
  number.plain = take_digits(text);
  if (!take_groups(text, group_mark, number.plain)) return std::nullopt;
  if (!take_front(text, {point}).empty()) number.plain.append(".").append(take_digits(text));
  if (!text.empty() && text.front() != 'e' && text.front() != 'E') return std::nullopt;
  number.plain.insert(0, negative ? "-" : plus ? "+" : "").append(text);
  const Scalar value = parse_value(number.plain);
  return value.is_exact_number() || value.kind == Kind::real ? std::optional(number) : std::nullopt;
}

int month_named(std::string_view name) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const auto* found = std::ranges::find_if(
      months, [&](std::string_view month) { return boost::istarts_with(month, name); });
  return found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

struct Date {
  int year = 0;
  int month = 0;
  int day = 0;
};

// As POSIX reads a year of two digits.
int year_of(std::string_view digits) {
  const int year = number_in<int>(digits);
  return digits.size() == 4 ? year : year + (year < 69 ? 2000 : 1900);
}

std::optional<Date> take_numeric_date(std::string_view& text, Notation order) {
  const std::string_view first = take_digits(text);
  const std::string_view mark = take_front(text, {"/", "-", "."});
  const std::string_view second = take_digits(text);
  if (first.empty() || second.empty() || second.size() > 2 || take_front(text, {mark}).empty())
    return std::nullopt;
  const std::string_view third = take_digits(text);
  if (first.size() == 4 && third.size() <= 2)
    return Date{year_of(first), number_in<int>(second), number_in<int>(third)};
  // With a short year, `1.2.10` is as likely a version, and `10-02-24` a code.
  const bool takes_short_year = mark == "/" || (mark == "." && first.size() + second.size() == 4);
  if (first.size() > 2 || (third.size() != 4 && (third.size() != 2 || !takes_short_year)))
    return std::nullopt;
  if (order == Notation::day_first)
    return Date{year_of(third), number_in<int>(second), number_in<int>(first)};
  // Nobody puts the month first between dots.
  return mark == "."
             ? std::nullopt
             : std::optional(Date{year_of(third), number_in<int>(first), number_in<int>(second)});
}

std::optional<Date> take_worded_date(std::string_view& text) {
  static const RE2 day_first(
      R"((?:[A-Z][a-z]+day,? |[A-Z][a-z]{2}, )?(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?([A-Za-z]{3,9})[.,]?[ /-]?(\d{4}|\d\d)\b)");
  static const RE2 month_first(
      R"((?:[A-Z][a-z]+day,? |[A-Z][a-z]{2},? )?([A-Za-z]{3,9})\.?[ -]+(\d\d?)(?:st|nd|rd|th)?,?[ -](\d{4})\b)");
  std::string_view day;
  std::string_view month;
  std::string_view year;
  if (!RE2::Consume(&text, day_first, &day, &month, &year) &&
      !RE2::Consume(&text, month_first, &month, &day, &year))
    return std::nullopt;
  return Date{year_of(year), month_named(month), number_in<int>(day)};
}

// With 24 hours. Whatever else it is stays, for `parse_value` to judge.
std::string respell_time(std::string_view text) {
  const std::string_view half = take_back(text, {"AM", "am", "PM", "pm"});
  if (!half.empty()) take_back(text, spaces);
  const bool in_greenwich = !take_back(text, {" GMT"}).empty();
  const std::string_view digits = take_digits(text);
  int hour = number_in<int>(digits);
  if (digits.empty() || digits.size() > 2 || (!half.empty() && (hour < 1 || hour > 12))) return "?";
  if (!half.empty()) hour = hour % 12 + (is_one_of(half, {"pm"}) ? 12 : 0);
  return std::format("{:02}{}{}", hour, text, in_greenwich ? "Z" : "");
}

std::optional<Respelled> respell_instant(std::string_view text, Notation order) {
  std::string_view rest = text;
  std::optional<Date> date = take_numeric_date(rest, order);
  if (!date) date = take_worded_date(rest = text);
  Respelled instant;
  if (date) {
    instant.plain = std::format("{:04}-{:02}-{:02}", date->year, date->month, date->day);
    if (!rest.empty() && take_front(rest, {", ", " ", "T"}).empty()) return std::nullopt;
    if (!rest.empty()) instant.plain += ' ' + respell_time(trimmed(rest));
  } else {
    instant.plain = is_digit(text.back()) ? std::string(text) : respell_time(text);
  }
  return parse_value(instant.plain).is_temporal() ? std::optional(instant) : std::nullopt;
}

std::optional<Respelled> respell_truth(std::string_view text) {
  if (is_one_of(text, {"true", "t", "yes", "y", "on", "ja", "wahr", "oui", "vrai", "verdadero"}))
    return Respelled{"true"};
  if (is_one_of(text, {"false", "f", "no", "n", "off", "nein", "falsch", "non", "faux", "falso"}))
    return Respelled{"false"};
  return std::nullopt;
}

bool stands_for_null(std::string_view text) {
  return text.empty() ||
         (!is_digit(text.front()) &&
          (parse_value(text).is_placeholder() ||
           is_one_of(text, {"-", "--", "–", "—", "?", ".", "..", "nil", "n.a.", "(null)", "NaT",
                            "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"})));
}

// East Asian keyboards type ASCII's characters in a wide form, from U+FF01 on.
std::string narrowed(std::string_view text) {
  std::string narrow;
  while (!text.empty()) {
    const bool is_wide = text.size() >= 3 && text.starts_with("\xEF\xBC");
    narrow += is_wide ? static_cast<char>((text[2] & 0x3F) + ' ') : text.front();
    text.remove_prefix(is_wide ? 3 : 1);
  }
  return narrow;
}

}  // namespace

std::optional<Respelled> respell(std::string_view text, Notation notation) {
  text = trimmed(text);
  if (text.size() > max_typed_bytes) return std::nullopt;
  if (text.contains("\xEF\xBC") && narrowed(text) != text) return respell(narrowed(text), notation);
  if (stands_for_null(text)) return Respelled();
  if (notation == Notation::truth_words) return respell_truth(text);
  if (notation == Notation::day_first || notation == Notation::month_first) {
    return std::ranges::any_of(text, is_digit) ? respell_instant(text, notation) : std::nullopt;
  }
  if (!is_digit(text.back()) && parse_value(text).kind == Kind::non_finite)
    return Respelled{std::string(text)};
  return notation == Notation::decimal_point ? respell_number(text, ".", ",")
                                             : respell_number(text, ",", ".");
}

Scalar parse_loosely(std::string_view text) {
  const Scalar plain = parse_value(text);
  if (plain.kind != Kind::text) return plain;
  if (stands_for_null(text)) return {.kind = Kind::null_word};
  if (std::ranges::none_of(text.substr(0, max_typed_bytes), is_digit)) return plain;
  using enum Notation;
  for (const Notation notation : {decimal_point, decimal_comma, day_first, month_first}) {
    if (const auto value = respell(text, notation)) return parse_value(value->plain);
  }
  return plain;
}

}  // namespace dovetail::catalog
