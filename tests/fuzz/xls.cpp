#include "catalog/sources/sheets/workbook.h"
#include "tests/fuzz/drain.h"

namespace catalog = dovetail::catalog;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it so.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  using namespace catalog::sheets;
  const auto book = open_xls(dovetail::test::input_of(data, size, "book.xls"));
  for (const Workbook::Sheet& sheet : book->sheets) {
    SheetNotes notes;
    SheetRow row;
    for (NextRow next = book->rows(sheet, notes); next(row);) {
    }
  }
  return 0;
} catch (const catalog::Failure&) {
  return 0;
}
