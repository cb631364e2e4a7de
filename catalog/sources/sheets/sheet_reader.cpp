#include "catalog/sources/sheets/sheet_reader.h"

#include <algorithm>
#include <format>
#include "catalog/model/cell_range.h"
#include "catalog/model/failure.h"
#include "catalog/sources/csv/csv_reader.h"
#include "catalog/sources/input/text.h"
#include "catalog/sources/sheets/sheet_text.h"

namespace dovetail::catalog {
namespace {

using sheets::Workbook;

std::unique_ptr<Workbook> open_workbook(const Input& input) {
  const std::string top = top_of(input, 4);
  if (top.empty()) throw Failure("it is empty");
  if (top == "\xD0\xCF\x11\xE0") return sheets::open_xls(input);
  if (!top.starts_with("PK"))
    throw Failure(
        "it is not a workbook, whatever its name says; if it is delimited text, call it .csv");
  return sheets::open_xlsx(input);
}

// Opening one loads the texts of all its sheets, so they share it.
std::shared_ptr<Workbook> workbook_of(const Input& input) {
  const auto groundwork = input.groundwork.lock();
  if (!groundwork) return open_workbook(input);
  const std::scoped_lock lock(groundwork->mutex);
  if (!groundwork->made) groundwork->made = open_workbook(input);
  return std::static_pointer_cast<Workbook>(groundwork->made);
}

class SheetReader final : public Reader {
 public:
  SheetReader(const Input& input, ReadOptions options) : workbook_(workbook_of(input)) {
    const auto found = std::ranges::find(workbook_->sheets, input.part, &Workbook::Sheet::name);
    if (found == workbook_->sheets.end())
      throw Failure(input.part.empty() ? "it has no sheet that can be read"
                                       : "its workbook no longer holds it");
    sheet_ = *found;
    Overrides& said = options.overrides;
    const auto range = said.range.transform(CellRange::of);
    said.delimiter = ",";
    said.quote = said.escape = "\"";
    said.encoding = "UTF-8";
    if (range) {
      rows_above_ = range->first_row - 1;
      said.preamble_rows = 0;
      said.footer_rows = said.footer_rows.value_or(0);
    }
    const auto text = [this, range] {
      notes_ = {};
      return text_of_sheet(workbook_->rows(sheet_, notes_), range, notes_);
    };
    try {
      rows_ = open_csv(input.streaming(text), options);
    } catch (const Failure&) {
      if (notes_.errors + notes_.formulas_without_value == 0 || !text()().empty()) throw;
      // It holds nothing but those, and the warnings say so.
      rows_ = open_csv(input.streaming([] { return stream_of("column1\n"); }), options);
    }
  }

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return rows_->schema(); }
  [[nodiscard]] std::uint64_t expected_rows() const override { return rows_->expected_rows() / 4; }
  std::unique_ptr<Cursor> cursor() override { return rows_->cursor(); }

  [[nodiscard]] Reading reading() const override {
    Reading reading = rows_->reading();
    Dialect& dialect = reading.dialect.value();
    dialect.delimiter = 0;
    dialect.preamble_rows += rows_above_;
    if (notes_.columns_before + notes_.cells_outside > 0) reading.quirks.add(Quirk::uneven_row);
    const auto warn = [&](std::uint64_t number, std::format_string<std::uint64_t&> text) {
      if (number > 0) reading.warnings.push_back(std::format(text, number));
    };
    if (sheet_.is_hidden) reading.warnings.emplace_back("the sheet is hidden");
    warn(notes_.errors, "error cells, which are read as nulls: {}");
    warn(notes_.formulas_without_value,
         "formulas with no cached value, which are read as nulls until a spreadsheet saves the "
         "workbook: {}");
    warn(notes_.merged_rows,
         "merged ranges over several rows, of which only the first has the value: {}");
    warn(notes_.sums,
         "rows of totals or subtotals, which were passed over since a formula sums their column: "
         "{}");
    warn(notes_.cells_outside,
         "rows with cells beside the table, which are not read unless range is set: {}");
    warn(notes_.subtotal_row, "row {} looks like a subtotal, and is read as data");
    warn(notes_.second_header_row,
         "another table or a note may begin in row {}; set range to read one table");
    return reading;
  }

 private:
  std::shared_ptr<Workbook> workbook_;
  Workbook::Sheet sheet_;
  sheets::SheetNotes notes_;  // Of the last stream that was begun.
  std::uint64_t rows_above_ = 0;
  std::unique_ptr<Reader> rows_;
};

}  // namespace

std::vector<Content> list_sheets(const Input& input, const ReadOptions& /*options*/) {
  const auto workbook = workbook_of(input);
  std::vector<Content> contents;
  for (const Workbook::Sheet& sheet : workbook->sheets) {
    if (!sheet.name.empty() && !std::ranges::contains(contents, sheet.name, &Content::part) &&
        !workbook->is_empty(sheet))
      contents.push_back({sheet.name});
  }
  return contents;
}

std::unique_ptr<Reader> open_sheet(const Input& input, const ReadOptions& options) {
  return std::make_unique<SheetReader>(input, options);
}

}  // namespace dovetail::catalog
