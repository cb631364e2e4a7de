#include "catalog/sources/csv/csv_reader.h"
#include "catalog/sources/sheets/sheet_text.h"
#include "catalog/sources/sheets/xlsx_sheet.h"
#include "tests/fuzz/drain.h"

namespace catalog = dovetail::catalog;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it so.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  using namespace catalog::sheets;
  const catalog::Input xml = dovetail::test::input_of(data, size, "sheet.xml");
  const SheetContext context{
      [](std::size_t /*index*/) { return "shared, \"text\""; },
      {{}, NumberStyle::of("yyyy-mm-dd"), NumberStyle::of("[h]:mm"), NumberStyle::of("00000")},
      size % 2 == 0};
  SheetNotes notes;
  const auto text = [&] {
    return text_of_sheet(rows_of_xml(xml.stream(), context, notes), std::nullopt, notes);
  };
  dovetail::test::drain(*open_csv(
      xml.streaming(text), {.overrides = {.delimiter = ",", .quote = "\"", .encoding = "UTF-8"}}));
  return 0;
} catch (const catalog::Failure&) {
  return 0;
}
