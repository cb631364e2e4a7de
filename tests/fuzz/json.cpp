#include "catalog/sources/json/json_reader.h"
#include "tests/fuzz/drain.h"

namespace catalog = dovetail::catalog;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it so.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  catalog::Input input = dovetail::test::input_of(data, size, size % 3 == 0 ? "a.jsonl" : "a.json");
  const catalog::ReadOptions options{.overrides = {.flatten = size % 2 == 0}};
  auto contents = json_tables(input, options);
  contents.resize(std::min<std::size_t>(contents.size(), 8));
  for (const catalog::Content& content : contents) {
    input.part = content.part;
    dovetail::test::drain(*open_json(input, options));
  }
  return 0;
} catch (const catalog::Failure&) {
  return 0;
}
