#include <cstdlib>
#include "catalog/model/cell_range.h"
#include "catalog/model/failure.h"
#include "catalog/model/overrides.h"
#include "catalog/sources/sheets/cell_format.h"
#include "catalog/values/notation.h"
#include "catalog/values/parse.h"

namespace catalog = dovetail::catalog;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it so.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  const std::string text(reinterpret_cast<const char*>(data), size);
  using enum catalog::Notation;
  for (const auto notation : {decimal_point, decimal_comma, day_first, month_first, truth_words}) {
    const auto value = respell(text, notation);
    if (value && catalog::parse_value(value->plain).kind == catalog::Kind::text) std::abort();
  }
  catalog::parse_loosely(text);
  spell_cell(text.substr(size / 2), catalog::sheets::NumberStyle::of(text.substr(0, size / 2)),
             size % 2 == 0);
  catalog::CellRange::of(text);
  return 0;
} catch (const catalog::Failure&) {
  return 0;
}
