#include "catalog/sources/csv/csv_reader.h"
#include "tests/fuzz/drain.h"

namespace catalog = dovetail::catalog;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it so.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  dovetail::test::drain(
      *open_csv(dovetail::test::input_of(data, size, "a.csv"), {.block_bytes = size % 2 * 40}));
  return 0;
} catch (const catalog::Failure&) {
  return 0;
}
