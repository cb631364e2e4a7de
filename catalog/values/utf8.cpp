#include "catalog/values/utf8.h"

#include <simdutf.h>

namespace dovetail::catalog {

bool is_ascii(std::string_view bytes) {
  return simdutf::validate_ascii_with_errors(bytes).error == simdutf::SUCCESS;
}

bool is_utf8(std::string_view bytes) { return simdutf::validate_utf8(bytes); }

std::size_t count_characters(std::string_view text) { return simdutf::count_utf8(text); }

std::string mended_utf8(std::string_view bytes, std::string_view (*replacement)(char)) {
  std::string text;
  while (true) {
    const simdutf::result checked = simdutf::validate_utf8_with_errors(bytes);
    text += bytes.substr(0, checked.count);
    if (checked.error == simdutf::SUCCESS) return text;
    text += replacement(bytes[checked.count]);
    bytes.remove_prefix(checked.count + 1);
  }
}

std::string valid_utf8(std::string_view bytes) {
  return mended_utf8(bytes, [](char /*byte*/) { return std::string_view("\uFFFD"); });
}

std::string utf8_of(std::u16string units) {
  simdutf::to_well_formed_utf16(units.data(), units.size(), units.data());
  std::string text(simdutf::utf8_length_from_utf16(units), '\0');
  text.resize(simdutf::convert_valid_utf16_to_utf8(units, text));
  return text;
}

}  // namespace dovetail::catalog
