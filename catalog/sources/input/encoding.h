#pragma once

#include "catalog/sources/input/input.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

struct Decoded {
  Input input;  // In UTF-8. What its encoding has no character for becomes a byte that is not.
  std::string encoding;
};

// Throws Failure for an encoding that is not known.
Decoded decode_text(const Input& input, const ReadOptions& options);

// In UTF-8, with U+FFFD for what the encoding has no character for. Throws likewise.
std::string recoded(std::string_view text, const std::string& encoding);

}  // namespace dovetail::catalog
