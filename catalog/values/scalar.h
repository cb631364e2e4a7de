#pragma once

#include <cstdint>
#include <string_view>
#include "catalog/model/profile.h"

namespace dovetail::catalog {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

constexpr std::int64_t nanos_per_second = 1'000'000'000;
constexpr std::int64_t nanos_per_day = 86'400 * nanos_per_second;
constexpr int max_decimal_digits = 38;

// No value but text is longer than this.
constexpr std::size_t max_typed_bytes = 64;

constexpr bool fits_64_bits(Int128 number) { return number == static_cast<std::int64_t>(number); }

template <std::int64_t Divisor>
constexpr Int128 floor_divide(Int128 number) {
  if (number < 0) number -= Divisor - 1;
  return fits_64_bits(number) ? static_cast<std::int64_t>(number) / Divisor : number / Divisor;
}

// What one cell looks like, before its column has a type.
enum class Kind : std::uint8_t {
  text,
  blank,      // Empty, or only spaces and tabs.
  null_word,  // Such as `NA`.
  boolean,
  integer,
  decimal,
  scientific,  // A decimal that was written with an exponent.
  real,        // A finite double.
  non_finite,
  date,
  time,
  timestamp,
  zoned_timestamp,  // Moved to UTC.
};
constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::zoned_timestamp) + 1;

// The meaning of a cell that is not text.
struct Scalar {
  Kind kind = Kind::text;
  std::uint8_t scale = 0;
  double real = 0;
  // A number is digits / 10^scale, a boolean 0 or 1, and a date or time nanoseconds since 1970.
  Int128 digits = 0;

  [[nodiscard]] bool is_placeholder() const {
    return kind == Kind::blank || kind == Kind::null_word;
  }
  [[nodiscard]] bool is_exact_number() const {
    return kind == Kind::integer || kind == Kind::decimal || kind == Kind::scientific;
  }
  [[nodiscard]] bool is_temporal() const { return kind >= Kind::date; }

  // Without zeros at the end of its fraction.
  [[nodiscard]] Scalar reduced() const;

  // Its place on the number line; exact for 64-bit integers and for doubles.
  [[nodiscard]] long double position() const;
};

// Orders two finite values of one column.
bool is_less(const Scalar& left, const Scalar& right);

// How a column spells its values.
struct Spelling {
  ColumnType type = ColumnType::text;
  bool zoned = false;             // Timestamps end in `Z`.
  bool single_precision = false;  // Doubles were floats, and get no more digits than those.
};

// For a finite value of a column that is not text.
Value spell(const Scalar& scalar, const Spelling& spelling);

// For the bytes of a text, JSON or binary column.
Value spell(std::string_view bytes, ColumnType type);

// `digits` divided by 10^scale, with no zeros at the end of the fraction.
Value spell_decimal(std::string digits, std::size_t scale);

// With no more digits than it takes to give it back, and an exponent only if it is huge or tiny.
Value spell_real(double number, bool single_precision = false);

}  // namespace dovetail::catalog
