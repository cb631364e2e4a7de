#include <arrow/array/array_binary.h>
#include <arrow/csv/reader.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <hwy/targets.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "tests/support/files.h"
#include "tests/support/readers.h"

namespace dovetail::catalog {
namespace {

using Catch::Matchers::ContainsSubstring;
using Rows = std::vector<std::vector<std::string>>;

void add_rows(const arrow::RecordBatch& batch, Rows& rows) {
  for (std::int64_t row = 0; row < batch.num_rows(); ++row) {
    auto& cells = rows.emplace_back();
    for (const auto& column : batch.columns()) {
      cells.emplace_back(column->type_id() == arrow::Type::STRING
                             ? static_cast<const arrow::StringArray&>(*column).GetView(row)
                             : static_cast<const arrow::StringViewArray&>(*column).GetView(row));
    }
  }
}

Rows read_rows(Reader& reader) {
  Rows rows;
  const auto cursor = reader.cursor();
  while (const auto batch = cursor->next()) {
    REQUIRE(batch->rows->ValidateFull().ok());
    add_rows(*batch->rows, rows);
  }
  return rows;
}

Rows read_with_arrow(const std::filesystem::path& file, char delimiter) {
  auto parse = arrow::csv::ParseOptions::Defaults();
  parse.delimiter = delimiter;
  parse.newlines_in_values = true;
  auto convert = arrow::csv::ConvertOptions::Defaults();
  for (const char* name : {"a", "b", "c"}) convert.column_types[name] = arrow::utf8();
  const auto reader = arrow::csv::TableReader::Make(
      arrow::io::default_io_context(), *arrow::io::ReadableFile::Open(file),
      arrow::csv::ReadOptions::Defaults(), parse, convert);
  Rows rows;
  add_rows(**(*(*reader)->Read())->CombineChunksToBatch(), rows);
  return rows;
}

std::string random_field(std::mt19937& random, char delimiter) {
  const std::vector<std::string> plain{"x", "7", " ", "é", "5\" disk", "some longer words here"};
  const std::vector<std::string> quoted{"x", "\"\"", "\n", "\r\n", {delimiter}, "longer, quoted"};
  const bool in_quotes = random() % 2 == 0;
  std::string field;
  for (auto parts = random() % 7; parts > 0; --parts)
    field += (in_quotes ? quoted : plain)[random() % 6];
  return in_quotes ? '"' + field + '"' : field;
}

TEST_CASE("generated files read as in Arrow, on every instruction set and at any block size") {
  test::TempFolder folder;
  for (unsigned seed = 0; seed < 24; ++seed) {
    std::mt19937 random(seed);
    const char delimiter = ",;\t|"[seed % 4];
    const std::string line_end = seed % 3 == 0 ? "\r\n" : "\n";
    std::string text = std::string{'a', delimiter, 'b', delimiter, 'c'};
    for (int row = 0; row < 150; ++row) {
      text += line_end + random_field(random, delimiter) + delimiter + "id" + std::to_string(row) +
              delimiter + random_field(random, delimiter);
    }
    const auto file = folder.write("table.csv", seed % 2 == 0 ? text + line_end : text);
    const Rows expected = read_with_arrow(file, delimiter);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      for (const std::size_t block_bytes : {1, 64, 333, 0}) {
        INFO("seed " << seed << ", blocks of " << block_bytes << ", " << hwy::TargetName(target));
        const auto reader = test::open_file(file, {.block_bytes = block_bytes});
        REQUIRE(read_rows(*reader) == expected);
        REQUIRE(reader->reading().rejected_rows == 0);
      }
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("damaged text gives the same rows and rejections at any block size") {
  test::TempFolder folder;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::string text = "a,b\n";
    for (int row = 0; row < 70; ++row) text += "x,y\n";
    for (int part = 0; part < 300; ++part) text += "xy,,\n\n\"\r \xFF"[random() % 10];
    const auto file = folder.write("table.csv", text);
    const auto whole = test::open_file(file);
    const Rows expected = read_rows(*whole);
    const auto cut = test::open_file(file, {.block_bytes = 1 + seed % 70});
    INFO("seed " << seed);
    REQUIRE(read_rows(*cut) == expected);
    REQUIRE(cut->reading().rejected_rows == whole->reading().rejected_rows);
    REQUIRE(cut->reading().rejections.back().line == whole->reading().rejections.back().line);
  }
}

TEST_CASE("only the wanted columns are read, in their order") {
  test::TempFolder folder;
  const auto file = folder.write("table.csv", "a,b,c\n1,x,y\n");
  CHECK(read_rows(*test::open_file(file, {.columns = {"c", "a"}})) == Rows{{"y", "1"}});
  CHECK_THROWS_WITH(test::open_file(file, {.columns = {"d"}}), ContainsSubstring("gone"));
}

TEST_CASE("a field may be much larger than a block, up to the limit") {
  test::TempFolder folder;
  const std::string large(3 << 20, 'x');
  const auto file = folder.write("large.csv", "a,b\n1,\"" + large + "\"\n2,y\n");
  CHECK(read_rows(*test::open_file(file)) == Rows{{"1", large}, {"2", "y"}});

  const auto endless = folder.write("endless.csv", "a,b\n1," + std::string(33 << 20, 'x'));
  CHECK_THROWS_WITH(test::open_file(endless), "line 2 is longer than the limit of 32 MiB");
}

TEST_CASE("a file that is not a table in UTF-8 is refused with the cause") {
  test::TempFolder folder;
  const auto refusal = [&](const std::string& text) {
    test::open_file(folder.write("t.csv", text));
  };
  CHECK_THROWS_WITH(refusal(""), "it is empty");
  CHECK_THROWS_WITH(refusal("\n\n"), "it is empty");
  CHECK_THROWS_WITH(refusal("PK" + std::string(20, 0)), ContainsSubstring("not text"));
  CHECK_THROWS_WITH(refusal("x" + std::string(30'000, ',') + "x"),
                    ContainsSubstring("limit is 20000"));
}

}  // namespace
}  // namespace dovetail::catalog
