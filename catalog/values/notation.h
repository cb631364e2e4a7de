#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "catalog/model/reading.h"
#include "catalog/values/scalar.h"

namespace dovetail::catalog {

// A value in its plain spelling, which `parse_value` reads.
struct Respelled {
  std::string plain;      // Empty for what stands for a null, such as `-` or `#DIV/0!`.
  std::string_view unit;  // The currency or percent sign beside a number.
};

// Nothing if the text is not a value in this notation.
std::optional<Respelled> respell(std::string_view text, Notation notation);

// What the text means plainly, or else in the first notation for numbers or dates that it fits.
Scalar parse_loosely(std::string_view text);

}  // namespace dovetail::catalog
