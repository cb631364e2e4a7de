#include "catalog/sources/csv/csv_reader.h"

#include <arrow/io/interfaces.h>
#include <arrow/type.h>
#include <algorithm>
#include <format>
#include <mutex>
#include "catalog/model/failure.h"
#include "catalog/sources/columns.h"
#include "catalog/sources/csv/batch_builder.h"
#include "catalog/sources/csv/sniffer.h"
#include "catalog/sources/input/encoding.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace csv {
namespace {

// Small enough for the processor's cache, yet with enough rows to be worth a turn per column.
std::size_t block_bytes_for(const Layout& layout, const ReadOptions& options) {
  if (options.block_bytes != 0) return options.block_bytes;
  const std::size_t row_bytes = std::min(layout.row_bytes, 16 * layout.names.size());
  return std::clamp<std::size_t>(640 * row_bytes, 256 << 10, 2 << 20);
}

Shape shape_of(const Layout& layout, const ReadOptions& options) {
  if (!std::ranges::all_of(layout.names, is_utf8)) {
    throw Failure("its header is no text in the file's encoding; set encoding");
  }
  const auto names = usable_column_names(layout.names);
  Shape shape{layout.syntax, names.size(), select_columns(names, options.columns)};
  arrow::FieldVector fields;
  for (const int column : shape.selected) fields.push_back(untyped_field(names[column]));
  shape.schema = arrow::schema(std::move(fields));
  if (layout.dialect.header) shape.header = layout.names;
  shape.footer_rows = options.overrides.footer_rows;
  return shape;
}

class CsvReader final : public Reader {
 public:
  CsvReader(const Decoded& text, const ReadOptions& options, char usual_delimiter)
      : bytes_(text.input.bytes),
        layout_(find_layout(text.input, usual_delimiter, options.overrides)),
        shape_(shape_of(layout_, options)),
        cutter_(cutter_for(text.input, layout_,
                           options.from_byte > 0
                               ? std::optional(Place{options.from_byte, options.from_line})
                               : std::nullopt,
                           block_bytes_for(layout_, options))) {
    layout_.dialect.encoding = text.encoding;
    if (!text.input.file || text.input.is_remote) layout_.quirks.add(Quirk::rewritten);
    if (options.judges_whole_text) layout_.quirks.add(Quirk::not_utf8);
    // Text packs to about a quarter.
    expected_rows_ = (text.input.file ? 1 : 4) * bytes_ / layout_.row_bytes;
  }

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return shape_.schema; }
  [[nodiscard]] std::uint64_t expected_rows() const override { return expected_rows_; }
  std::unique_ptr<Cursor> cursor() override { return std::make_unique<BlockCursor>(*this); }

  [[nodiscard]] Reading reading() const override {
    Reading reading{bytes_,           layout_.dialect, rejects_.count, rejects_.earliest,
                    layout_.warnings, layout_.quirks,  shape_.header};
    const auto warn = [&](std::uint64_t rows, const char* what) {
      if (rows > 0) reading.warnings.push_back(std::format("{}: {}", what, rows));
    };
    warn(rejects_.short_rows,
         "rows that have too few fields, and were filled with nulls at the end");
    warn(rejects_.repeated_headers, "rows that repeat the header, and were passed over");
    warn(shape_.footer_rows ? 0 : rejects_.footer_rows,
         "rows at the end that are taken for totals or notes, unless footer_rows is set");
    reading.dialect->footer_rows = rejects_.footer_rows;
    if (rejects_.footer_rows + rejects_.short_rows + rejects_.repeated_headers > 0)
      reading.quirks.add(Quirk::rewritten);
    if (cutter_.ended_cleanly() && !reading.quirks.has(Quirk::rewritten))
      reading.next_line = cutter_.place().line;
    return reading;
  }

 private:
  class BlockCursor final : public Cursor {
   public:
    explicit BlockCursor(CsvReader& reader) : reader_(reader), builder_(reader.shape_) {}

    std::optional<Batch> next() override {
      if (!reader_.fill(block_, rejects_, builder_.quirks())) return std::nullopt;
      return builder_.build(block_, rejects_);
    }

   private:
    CsvReader& reader_;
    BatchBuilder builder_;
    Block block_;
    Rejects rejects_;
  };

  // Also takes over what the cursor has noticed since its last turn.
  bool fill(Block& block, Rejects& rejects, Quirks quirks) {
    const std::scoped_lock lock(mutex_);
    layout_.quirks.bits |= quirks.bits;
    rejects_.merge(std::exchange(rejects, {}));
    while (cutter_.fill(block)) {
      const auto& rejection = block.rejection();
      if (!rejection) return true;
      rejects_.merge({1, {*rejection}});
    }
    return false;
  }

  std::uint64_t bytes_;
  std::uint64_t expected_rows_ = 0;
  Layout layout_;
  Shape shape_;
  std::mutex mutex_;
  BlockCutter cutter_;
  Rejects rejects_;
};

}  // namespace
}  // namespace csv

std::unique_ptr<Reader> open_csv(const Input& input, const ReadOptions& options) {
  return std::make_unique<csv::CsvReader>(decode_text(input, options), options, ',');
}

std::unique_ptr<Reader> open_tsv(const Input& input, const ReadOptions& options) {
  return std::make_unique<csv::CsvReader>(decode_text(input, options), options, '\t');
}

bool is_delimited_text(const Input& input, const ReadOptions& options) try {
  return options.overrides.delimiter ||
         csv::find_layout(decode_text(input, options).input, '\t', options.overrides).is_even;
} catch (const Failure&) {
  return false;
}

}  // namespace dovetail::catalog
