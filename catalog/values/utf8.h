#pragma once

#include <string>
#include <string_view>

namespace dovetail::catalog {

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);
std::size_t count_characters(std::string_view text);

// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view bytes);
std::string mended_utf8(std::string_view bytes, std::string_view (*replacement)(char));
// With U+FFFD for each half of a pair that is alone.
std::string utf8_of(std::u16string units);

constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace dovetail::catalog
