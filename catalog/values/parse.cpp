#include "catalog/values/parse.h"

#include <fast_float/fast_float.h>
#include <algorithm>
#include <array>
#include <limits>
#include "catalog/values/instant.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

constexpr std::size_t longest_word = 9;

// A short word in lower case as one number, so that words compare in one step.
constexpr UInt128 packed(std::string_view word) {
  UInt128 bits = 1;
  for (const char c : word) {
    bits = bits << 8 | static_cast<unsigned char>(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
  }
  return bits;
}

Scalar parse_word(std::string_view text) {
  using Limits = std::numeric_limits<double>;
  if (text.size() > longest_word) return {};
  static constexpr auto nulls = [] {
    std::array<UInt128, null_words.size()> words{};
    std::ranges::transform(null_words, words.begin(), packed);
    return words;
  }();
  const UInt128 word = packed(text);
  if (std::ranges::contains(nulls, word)) return {.kind = Kind::null_word};
  switch (word) {
    case packed("true"):
    case packed("yes"):
      return {.kind = Kind::boolean, .digits = 1};
    case packed("false"):
    case packed("no"):
      return {.kind = Kind::boolean, .digits = 0};
    case packed("nan"):
    case packed("-nan"):
      return {.kind = Kind::non_finite, .real = Limits::quiet_NaN()};
    case packed("inf"):
    case packed("+inf"):
    case packed("infinity"):
    case packed("+infinity"):
      return {.kind = Kind::non_finite, .real = Limits::infinity()};
    case packed("-inf"):
    case packed("-infinity"):
      return {.kind = Kind::non_finite, .real = -Limits::infinity()};
    default:
      return {};
  }
}

// Appends digits to `number`, or says that it would have more than 38.
bool append_digits(Int128& number, std::string_view digits) {
  constexpr Int128 limit = Int128{10'000'000'000'000'000'000U} * 1'000'000'000'000'000'000;
  for (const char digit : digits) {
    if (number >= limit) return false;
    number = number * 10 + (digit - '0');
  }
  return true;
}

// The parts of a number as it is written.
struct Literal {
  bool negative = false;
  std::string_view whole;
  std::string_view fraction;
  std::int64_t exponent = 0;  // Of the last digit.
  Kind kind = Kind::integer;
};

std::optional<Scalar> exact_number(const Literal& literal) {
  Scalar number{.kind = literal.kind};
  bool fits = literal.exponent >= -max_decimal_digits && literal.exponent <= max_decimal_digits &&
              append_digits(number.digits, literal.whole) &&
              append_digits(number.digits, literal.fraction);
  for (auto zeros = literal.exponent; fits && zeros > 0; --zeros) {
    fits = append_digits(number.digits, "0");
  }
  if (!fits) return std::nullopt;
  if (literal.negative) number.digits = -number.digits;
  number.scale = static_cast<std::uint8_t>(std::max<std::int64_t>(0, -literal.exponent));
  return number;
}

bool take(std::string_view& text, char expected) {
  if (!text.starts_with(expected)) return false;
  text.remove_prefix(1);
  return true;
}

// `text` has no plus sign in front.
std::optional<Literal> split_literal(std::string_view text) {
  Literal literal{.negative = take(text, '-'), .whole = take_digits(text)};
  if (take(text, '.')) {
    literal.kind = Kind::decimal;
    literal.fraction = take_digits(text);
  }
  if (literal.whole.empty() && literal.fraction.empty()) return std::nullopt;
  if (take(text, 'e') || take(text, 'E')) {
    literal.kind = Kind::scientific;
    const bool negative = !take(text, '+') && take(text, '-');
    const std::string_view digits = take_digits(text);
    if (digits.empty() || digits.size() > 3) return std::nullopt;
    for (const char digit : digits) literal.exponent = literal.exponent * 10 + (digit - '0');
    if (negative) literal.exponent = -literal.exponent;
  }
  literal.exponent -= std::ssize(literal.fraction);
  return text.empty() ? std::optional(literal) : std::nullopt;
}

Scalar parse_number(std::string_view text) {
  constexpr std::size_t shortest_phone_number = 7;
  const bool plus = take(text, '+');
  const auto literal = split_literal(text);
  if (!literal || (plus && literal->negative)) return {};
  if (literal->whole.size() > 1 && literal->whole.starts_with('0')) return {};
  const bool integer = literal->kind == Kind::integer;
  if (integer && plus && literal->whole.size() >= shortest_phone_number) return {};
  if (const auto exact = exact_number(*literal)) return *exact;
  Scalar real{.kind = Kind::real};
  if (integer || !fast_float::from_chars(text.begin(), text.end(), real.real)) return {};
  return real;
}

}  // namespace

Scalar parse_value(std::string_view text) {
  if (text.size() > max_typed_bytes) return {};
  text = trimmed(text);
  if (text.empty()) return {.kind = Kind::blank};
  const bool may_be_number = is_digit(text.front()) || is_digit(text.back()) || text.back() == '.';
  if (!may_be_number) return parse_word(text);
  const Scalar instant = parse_instant(text);
  return instant.kind != Kind::text ? instant : parse_number(text);
}

}  // namespace dovetail::catalog
