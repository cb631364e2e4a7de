#include "catalog/sources/csv/batch_builder.h"

#include <arrow/record_batch.h>
#include <algorithm>
#include <ranges>
#include "catalog/sources/csv/footer.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/parse.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog::csv {
namespace {

std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

// Returns 0 if a cell is empty.
template <bool EndsLine>
std::size_t fill_cells(const char* text, const std::uint32_t* bounds,
                       std::span<const std::uint32_t> rows, char quote, Cell* cell) {
  std::uint32_t shortest = 1;
  for (const std::uint32_t row : rows) {
    const auto field = Extent::between(text, bounds[row], bounds[row + 1UL], quote, EndsLine);
    cell++->set_text(text, field.offset, field.size);
    shortest = std::min(shortest, field.size);
  }
  return shortest;
}

std::string fault_of(const Record& record, std::size_t width) {
  if (!is_utf8(record.text()))
    return "it holds bytes that are no text in the file's encoding; set encoding";
  return "it has " + std::to_string(record.size()) + (record.size() == 1 ? " field" : " fields") +
         ", and the table has " + std::to_string(width);
}

bool is_header(const Record& record, std::span<const std::string> header) {
  for (std::size_t field = 0; field < header.size(); ++field) {
    if (trimmed(record[field]) != header[field]) return false;
  }
  return !header.empty();
}

}  // namespace

void Rejects::merge(const Rejects& other) {
  count += other.count;
  short_rows += other.short_rows;
  repeated_headers += other.repeated_headers;
  footer_rows += other.footer_rows;
  earliest.append_range(other.earliest);
  std::ranges::sort(earliest, {}, &Rejection::line);
  earliest.resize(std::min(earliest.size(), most_kept));
}

Batch BatchBuilder::build(Block& block, Rejects& rejects) {
  const Fields fields = block.split();
  const bool ascii = is_ascii(block.text());
  if (!ascii) quirks_.add(Quirk::non_ascii);
  choose_rows(block, fields, ascii || is_utf8(block.text()), rejects);

  const std::size_t columns = shape_.selected.size();
  cells_.resize(std::max(cells_.size(), columns * rows_.size() + padding_cells));
  validity_.resize(columns * words_for(rows_.size()));

  arrow::ArrayDataVector arrays;
  arrays.reserve(columns);
  for (std::size_t index = 0; index < columns; ++index) {
    arrays.push_back(build_column(fields, index));
  }
  return {.rows = arrow::RecordBatch::Make(shape_.schema, std::ssize(rows_), std::move(arrays)),
          .position = block.start().offset,
          .bytes = block.text().size(),
          .ascii = ascii};
}

void BatchBuilder::choose_rows(const Block& block, const Fields& fields, bool all_utf8,
                               Rejects& rejects) {
  const std::size_t width = shape_.width;
  Rejects found;
  // Lines are counted only on the way to a rejected row.
  std::uint64_t line = block.start().line;
  const char* counted = fields.text;
  rows_.clear();
  const std::string_view first_name =
      shape_.header.empty() ? std::string_view() : shape_.header.front();
  std::size_t crlf_records = 0;
  const std::size_t end = block.is_last() ? end_of_table(fields, found) : fields.records.size() - 1;
  for (std::size_t index = 0; index < end; ++index) {
    const Record record(fields, index, shape_.syntax);
    crlf_records += static_cast<std::size_t>(record.text().ends_with('\r'));
    const std::string_view first = trimmed(record[0]);
    if (first.empty() && record.filled_size() == 0) [[unlikely]] {
      const bool empty = record.text().find_first_not_of('\r') == std::string_view::npos;
      quirks_.add(empty ? Quirk::empty_line : Quirk::blank_row);
      if (record.text().contains(' ')) quirks_.add(Quirk::uneven_row);
      // In a file of one column, an empty line is how a null is written.
      if (width > 1) continue;
    }
    if (record.size() != width) quirks_.add(Quirk::uneven_row);
    // Some programs leave out the empty fields at the end. Less than half a row is rather a note.
    const bool is_short = record.size() < width && record.size() > 1 && 2 * record.size() >= width;
    const bool fits =
        record.size() == width || (record.size() > width && record.filled_size() <= width);
    const bool is_text = all_utf8 || is_utf8(record.text());
    if (!is_text) quirks_.add(Quirk::not_utf8);
    if (fits && first == first_name && width > 1 && is_header(record, shape_.header)) {
      ++found.repeated_headers;
      quirks_.add(Quirk::uneven_row);
    } else if ((fits || is_short) && is_text) {
      found.short_rows += static_cast<std::uint64_t>(is_short);
      rows_.push_back(fields.records[index]);
    } else if (++found.count <= Rejects::most_kept) {
      line += std::count(counted, record.text().begin(), shape_.syntax.newline);
      counted = record.text().begin();
      found.earliest.push_back({line, fault_of(record, width)});
    }
  }
  has_short_rows_ = found.short_rows > 0;
  rejects.merge(found);
  note_quirks(block, fields.records.size() - 1, end, crlf_records);
}

// The first record of the footer, or the one after the last.
std::size_t BatchBuilder::end_of_table(const Fields& fields, Rejects& rejects) const {
  const std::size_t enough = shape_.footer_rows.value_or(24);
  std::vector<Row> last;
  for (std::size_t index = fields.records.size() - 1; index-- > 0 && last.size() < enough;) {
    Row row = Row::of(Record(fields, index, shape_.syntax));
    // Here a record's place in the block stands in for its line.
    row.start.line = index;
    row.end.line = index + 1;
    if (row.filled_size > 0) last.push_back(std::move(row));
  }
  std::ranges::reverse(last);
  rejects.footer_rows = shape_.footer_rows ? last.size() : count_footers(last, shape_.width);
  return rejects.footer_rows > 0 ? last[last.size() - rejects.footer_rows].start.line
                                 : fields.records.size() - 1;
}

// As `fill_cells`, where some rows end before the column.
std::size_t BatchBuilder::fill_unevenly(const Fields& fields, std::size_t column,
                                        std::span<Cell> cells) const {
  std::size_t index = 0;
  for (auto [first_field, cell] : std::views::zip(rows_, cells)) {
    while (fields.records[index] != first_field) ++index;
    const Record record(fields, index, shape_.syntax);
    const std::string_view text =
        column < record.size() ? record[column] : std::string_view(fields.text, fields.text);
    cell.set_text(fields.text, text.begin() - fields.text, text.size());
  }
  return 0;
}

void BatchBuilder::note_quirks(const Block& block, std::size_t records, std::size_t rows,
                               std::size_t crlf_records) {
  if (block.marked().lines > records) quirks_.add(Quirk::line_break_in_field);
  if (block.marked().stray_quotes) quirks_.add(Quirk::stray_quote);
  if (crlf_records > 0) quirks_.add(Quirk::crlf);
  if (crlf_records + (block.lacks_last_line_end() ? 1 : 0) < rows) quirks_.add(Quirk::lf);
}

std::shared_ptr<arrow::ArrayData> BatchBuilder::build_column(const Fields& fields,
                                                             std::size_t index) {
  const std::size_t column = shape_.selected[index];
  const std::span cells(&cells_[index * rows_.size()], rows_.size());
  const auto fill = column + 1 == shape_.width ? fill_cells<true> : fill_cells<false>;
  const std::size_t shortest = has_short_rows_ ? fill_unevenly(fields, column, cells)
                                               : fill(fields.text, &fields.bounds[0] + column,
                                                      rows_, shape_.syntax.quote, cells.data());

  std::uint64_t* validity = validity_.data() + index * words_for(cells.size());
  const std::size_t nulls = shortest == 0 ? mark_filled(cells, validity) : 0;
  return padded_views(cells, {fields.text, fields.bounds.back() + 1U}, validity,
                      static_cast<std::int64_t>(nulls));
}

}  // namespace dovetail::catalog::csv
