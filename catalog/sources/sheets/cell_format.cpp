#include "catalog/sources/sheets/cell_format.h"

#include <fast_float/fast_float.h>
#include <re2/re2.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <cmath>
#include <format>
#include "catalog/values/instant.h"
#include "catalog/values/scalar.h"
#include "catalog/values/text.h"

namespace dovetail::catalog::sheets {
namespace {

using Kind = NumberStyle::Kind;

constexpr std::int64_t millis_per_day = 86'400'000;
constexpr double last_serial = 2'958'465;  // The end of the year 9999.

std::string spell_instant(double serial, Kind kind, bool counts_from_1904) {
  const std::int64_t millis = std::llround(serial * millis_per_day);
  const std::int64_t days = millis / millis_per_day;
  const Int128 of_day = Int128{millis % millis_per_day} * 1'000'000;
  if (kind == Kind::duration)
    return std::format("{:02}{}", millis / 3'600'000, spell_time(of_day).substr(2));
  if (kind == Kind::time && millis == millis_per_day) return spell_time(0);  // The end of a day.
  if (days == 0 && (kind == Kind::time || !counts_from_1904)) return spell_time(of_day);
  // The first spreadsheets took 1900 for a leap year.
  if (days == 60 && !counts_from_1904) return "";
  const std::int64_t since_1970 = days - (counts_from_1904 ? 24'107 : days < 60 ? 25'568 : 25'569);
  const std::string date = spell_date(Int128{since_1970} * nanos_per_day);
  return of_day == 0 ? date : date + ' ' + spell_time(of_day);
}

std::string padded(std::string number, NumberStyle style) {
  if (number.size() < style.least_digits && std::ranges::all_of(number, is_digit))
    number.insert(0, style.least_digits - number.size(), '0');
  return number;
}

}  // namespace

NumberStyle NumberStyle::of(std::string_view format_code) {
  static const RE2 elapsed(R"(\[(?:h+|m+|s+)\])");
  static const RE2 decoration(R"("[^"]*"|\[[^\]]*\]|[\\_*].|general|;.*)");
  std::string code = boost::to_lower_copy(std::string(format_code));
  if (RE2::PartialMatch(code, elapsed)) return {Kind::duration};
  RE2::GlobalReplace(&code, decoration, "");
  if (code.find_first_of("yd") != std::string::npos) return {Kind::date};
  if (code.find_first_of("hs") != std::string::npos) return {Kind::time};
  if (code.contains('m')) return {Kind::date};
  return {.least_digits = code.size() <= 32 && code.find_first_not_of('0') == std::string::npos
                              ? code.size()
                              : 0};
}

NumberStyle NumberStyle::built_in(int id) {
  const auto is_within = [id](int first, int last) { return id >= first && id <= last; };
  if (id == 46) return {Kind::duration};
  if (is_within(18, 21) || is_within(32, 35) || is_within(45, 47)) return {Kind::time};
  return {is_within(14, 22) || is_within(27, 36) || is_within(50, 58) ? Kind::date : Kind::number};
}

std::string spell_cell(std::string_view stored, NumberStyle style, bool counts_from_1904) {
  const bool is_plain = style.kind == Kind::number && stored.size() < 16 && !stored.contains('E') &&
                        !stored.contains('e') && !stored.ends_with(".0");
  double number = 0;
  if (is_plain || !fast_float::from_chars(stored.begin(), stored.end(), number))
    return padded(std::string(stored), style);
  return spell_cell(number, style, counts_from_1904);
}

std::string spell_cell(double number, NumberStyle style, bool counts_from_1904) {
  const bool is_instant = style.kind != Kind::number && number >= 0 && number < last_serial + 1;
  return is_instant ? spell_instant(number, style.kind, counts_from_1904)
                    : padded(spell_real(number), style);
}

}  // namespace dovetail::catalog::sheets
