#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dovetail::catalog::sheets {

// What a number format says of the numbers that have it.
struct NumberStyle {
  enum class Kind : std::uint8_t { number, date, time, duration };

  Kind kind = Kind::number;
  std::size_t least_digits = 0;  // As in postal codes, which keep their zeros.

  static NumberStyle of(std::string_view format_code);
  static NumberStyle built_in(int id);
};

// The number as a sheet stores it, spelled plainly. Empty for the 29th of February 1900.
std::string spell_cell(std::string_view stored, NumberStyle style, bool counts_from_1904);
std::string spell_cell(double number, NumberStyle style, bool counts_from_1904);

}  // namespace dovetail::catalog::sheets
