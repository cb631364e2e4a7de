#pragma once

#include <boost/multiprecision/cpp_dec_float.hpp>
#include <optional>
#include <string>

namespace dovetail::catalog {

// For sums of decimals, which are exact in it.
using Amount = boost::multiprecision::number<boost::multiprecision::cpp_dec_float<50>,
                                             boost::multiprecision::et_off>;

// Of a number as we spell it.
inline std::optional<Amount> amount_of(const std::optional<std::string>& number) {
  return number.transform([](const std::string& text) { return Amount(text); });
}

inline std::string spell(const Amount& amount) {
  if (isfinite(amount)) return amount.str(45);
  return isnan(amount) ? "NaN" : amount < 0 ? "-Infinity" : "Infinity";
}

}  // namespace dovetail::catalog
