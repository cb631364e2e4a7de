#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace dovetail::catalog {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Takes the digits off the front of the text.
inline std::string_view take_digits(std::string_view& text) {
  const auto digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

// 0 for what is no number.
template <class Number = std::size_t>
Number number_in(std::string_view digits) {
  Number number = 0;
  std::from_chars(digits.begin(), digits.end(), number);
  return number;
}

// Between two quotes, with each of its own doubled.
inline std::string enclosed(std::string_view text, char quote = '"') {
  std::string result(1, quote);
  for (const char c : text) result.append(c == quote ? 2 : 1, c);
  return result += quote;
}

// What `write` makes of each item, with the separator between them.
template <class Items, class Write>
std::string listed(const Items& items, std::string_view separator, Write write) {
  std::string text;
  for (bool is_first = true; const auto& item : items)
    text.append(std::exchange(is_first, false) ? "" : separator).append(write(item));
  return text;
}

}  // namespace dovetail::catalog
