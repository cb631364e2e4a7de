#include "catalog/values/scalar.h"

#include <array>
#include <boost/algorithm/hex.hpp>
#include <charconv>
#include <cmath>
#include <iterator>
#include "catalog/values/instant.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

constexpr auto powers_of_ten = [] {
  std::array<long double, max_decimal_digits + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

template <class Number, class... Format>
std::string shortest(Number number, Format... format) {
  std::array<char, 48> buffer{};
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number, format...).ptr};
}

}  // namespace

Scalar Scalar::reduced() const {
  Scalar result = *this;
  while (result.scale > 0 && result.digits % 10 == 0) {
    result.digits /= 10;
    --result.scale;
  }
  return result;
}

long double Scalar::position() const {
  if (kind == Kind::real || kind == Kind::non_finite) return real;
  const auto whole = fits_64_bits(digits)
                         ? static_cast<long double>(static_cast<std::int64_t>(digits))
                         : static_cast<long double>(digits);
  return whole / powers_of_ten[scale];
}

bool is_less(const Scalar& left, const Scalar& right) {
  if (left.kind == Kind::real || right.kind == Kind::real) {
    return left.position() < right.position();
  }
  Int128 a = left.digits;
  Int128 b = right.digits;
  // A number that overflows on the way to the common scale lies beyond the other.
  for (int scale = left.scale; scale < right.scale; ++scale) {
    if (__builtin_mul_overflow(a, 10, &a)) return left.digits < 0;
  }
  for (int scale = right.scale; scale < left.scale; ++scale) {
    if (__builtin_mul_overflow(b, 10, &b)) return right.digits > 0;
  }
  return a < b;
}

Value spell(const Scalar& scalar, const Spelling& spelling) {
  switch (spelling.type) {
    case ColumnType::boolean:
      return scalar.digits != 0 ? "true" : "false";
    case ColumnType::date:
      return spell_date(scalar.digits);
    case ColumnType::time:
      return spell_time(scalar.digits);
    case ColumnType::timestamp:
      return spell_date(scalar.digits) + 'T' + spell_time(scalar.digits) +
             (spelling.zoned ? "Z" : "");
    default:
      break;
  }
  if (scalar.kind != Kind::real) return spell_decimal(shortest(scalar.digits), scalar.scale);
  return spell_real(scalar.real, spelling.single_precision);
}

Value spell_real(double number, bool single_precision) {
  if (number == 0) return "0";
  // Above 2^24, a float in full would show digits that it does not have.
  const bool is_moderate =
      std::abs(number) >= 1e-9 && std::abs(number) < (single_precision ? 0x1p24 : 1e18);
  const auto format = is_moderate ? std::chars_format::fixed : std::chars_format::scientific;
  return single_precision ? shortest(static_cast<float>(number), format) : shortest(number, format);
}

Value spell(std::string_view bytes, ColumnType type) {
  if (type != ColumnType::binary) return valid_utf8(bytes);
  Value hex;
  boost::algorithm::hex_lower(bytes, std::back_inserter(hex));
  return hex;
}

Value spell_decimal(std::string digits, std::size_t scale) {
  if (scale == 0) return digits;
  const std::size_t sign = digits.starts_with('-') ? 1 : 0;
  if (digits.size() <= sign + scale) digits.insert(sign, sign + scale + 1 - digits.size(), '0');
  digits.insert(digits.size() - scale, 1, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits;
}

}  // namespace dovetail::catalog
