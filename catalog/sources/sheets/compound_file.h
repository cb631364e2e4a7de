#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "catalog/values/cell.h"

namespace dovetail::catalog::sheets {

// A stream at the top of a compound file ([MS-CFB]), by its name in any letter case. Throws Failure
// if the file is damaged.
std::optional<std::string> stream_in(std::string_view file, std::string_view name);

[[noreturn]] void fail_as_damaged();

// The little-endian number at an offset. Throws Failure past the end.
template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
  if (offset + sizeof(Number) > bytes.size()) fail_as_damaged();
  return load<Number>(&bytes[offset]);
}

}  // namespace dovetail::catalog::sheets
