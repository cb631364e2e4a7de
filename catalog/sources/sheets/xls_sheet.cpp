#include "catalog/sources/sheets/xls_sheet.h"

#include <algorithm>
#include <bit>
#include "catalog/sources/sheets/xls_records.h"

namespace dovetail::catalog::sheets {
namespace {

constexpr std::size_t most_columns = 256;

// Thirty bits of an integer or of a double, perhaps in hundredths.
double number_of_rk(std::int32_t rk) {
  const double number =
      (rk & 2) != 0 ? rk >> 2 : std::bit_cast<double>(static_cast<std::uint64_t>(rk & ~3) << 32);
  return (rk & 1) != 0 ? number / 100 : number;
}

// Whether a formula's tokens are a range within the column, and then SUM or SUBTOTAL.
bool sums_column(std::string_view tokens, std::uint8_t column) {
  const bool is_subtotal = tokens.starts_with('\x1E');  // A number says of what kind.
  if (tokens.size() != (is_subtotal ? 16 : 13)) return false;
  tokens.remove_prefix(is_subtotal ? 3 : 0);
  const auto byte = [&](std::size_t offset) { return number_at<std::uint8_t>(tokens, offset); };
  // A formula that cells share counts its columns from theirs.
  const bool is_shared = (byte(0) & 0x1F) == 0x0D;
  const std::uint8_t own = is_shared && (byte(6) & 0x40) != 0 ? 0 : column;
  if ((!is_shared && (byte(0) & 0x1F) != 0x05) || byte(0) < 0x20 || byte(5) != own ||
      byte(7) != own)
    return false;
  if (byte(9) == 0x19) return byte(10) == 0x10;
  return (byte(9) & 0x1F) == 0x02 &&
         number_at<std::uint16_t>(tokens, 11) == (is_subtotal ? 344 : 4);
}

class SheetRecords {
 public:
  SheetRecords(const XlsBook& book, std::size_t offset, SheetNotes& notes)
      : book_(&book), notes_(&notes) {
    find_cells(records_at(offset));
    std::ranges::sort(cells_);
  }

  bool operator()(SheetRow& row) {
    for (row = {}; row.cells.empty() && done_ < cells_.size();) {
      row = {.number = cells_[done_].first + 1UL};
      for (; done_ < cells_.size() && cells_[done_].first + 1UL == row.number; ++done_)
        read_cells(records_at(cells_[done_].second), row);
    }
    return !row.cells.empty();
  }

 private:
  [[nodiscard]] XlsRecords records_at(std::size_t offset) const {
    return {book_->stream, offset, book_->encoding};
  }

  // Cells may come in any order, and those of a chart within the sheet are not its own.
  void find_cells(XlsRecords records) {
    using enum RecordType;
    if (records.next() != bof) fail_as_damaged();
    constexpr std::array of_cells{number, rk,         mul_rk,   label_sst,
                                  label,  rich_label, bool_err, formula};
    for (int depth = 1; depth > 0;) {
      const RecordType type = records.next();
      depth += type == bof ? 1 : type == eof ? -1 : 0;
      if (depth != 1) continue;
      if (std::ranges::contains(of_cells, type))
        cells_.emplace_back(records.take<std::uint16_t>(), records.offset());
      if (type == merge_cells) count_merged_rows(records.rest());
    }
  }

  void count_merged_rows(std::string_view ranges) {
    for (std::size_t at = 2; at + 8 <= ranges.size(); at += 8)
      notes_->merged_rows +=
          number_at<std::uint16_t>(ranges, at) < number_at<std::uint16_t>(ranges, at + 2) ? 1 : 0;
  }

  void read_cells(XlsRecords records, SheetRow& row) {
    const RecordType type = records.next();
    records.skip(2);
    std::size_t column = records.take<std::uint16_t>();
    do {
      if (column >= most_columns) fail_as_damaged();
      const auto style = records.take<std::uint16_t>();
      if (type == RecordType::formula && row.sum_column == 0 && is_sum(records, column))
        row.sum_column = column + 1;
      std::string text = spelled(type, style, records);
      if (!text.empty()) {
        row.cells.resize(std::max(row.cells.size(), column + 1));
        row.cells[column] = std::move(text);
      }
      ++column;
    } while (type == RecordType::mul_rk && records.rest().size() > 2);
  }

  std::string spelled(RecordType type, std::size_t style, XlsRecords& records) {
    switch (type) {
      case RecordType::number:
        return spelled(records.take<double>(), style);
      case RecordType::rk:
      case RecordType::mul_rk:
        return spelled(number_of_rk(records.take<std::int32_t>()), style);
      case RecordType::label_sst:
        return std::string(book_->context.shared_string(records.take<std::uint32_t>()));
      case RecordType::bool_err: {
        const auto value = records.take<std::uint8_t>();
        return truth_or_error(value, records.take<std::uint8_t>() != 0);
      }
      case RecordType::formula:
        return result_of_formula(style, records);
      default:
        return records.take_text<std::uint16_t>();
    }
  }

  [[nodiscard]] std::string spelled(double number, std::size_t style) const {
    return spell_cell(number, book_->context.style(style), book_->context.counts_from_1904);
  }

  std::string truth_or_error(std::uint8_t value, bool is_error) {
    notes_->errors += is_error ? 1 : 0;
    return is_error ? "" : value != 0 ? "true" : "false";
  }

  // What is no number has its kind in the first byte. Text follows in a record of its own.
  std::string result_of_formula(std::size_t style, XlsRecords& records) {
    using enum RecordType;
    const auto result = records.take<std::uint64_t>();
    if (result >> 48 != 0xFFFF) return spelled(std::bit_cast<double>(result), style);
    const auto kind = static_cast<std::uint8_t>(result);
    if (kind == 1 || kind == 2)
      return truth_or_error(static_cast<std::uint8_t>(result >> 16), kind == 2);
    if (kind != 0) return "";
    RecordType type = records.next();
    if (type == shared_formula || type == array || type == table) type = records.next();
    if (type == string) return records.take_text<std::uint16_t>();
    ++notes_->formulas_without_value;
    return "";
  }

  // The tokens of a formula that cells share follow the first of them.
  static bool is_sum(XlsRecords records, std::size_t column) {
    records.skip(14);
    auto size = records.take<std::uint16_t>();
    if (records.rest().starts_with('\x01') && records.next() == RecordType::shared_formula) {
      records.skip(8);
      size = records.take<std::uint16_t>();
    }
    return sums_column(records.rest().substr(0, size), column);
  }

  const XlsBook* book_;
  SheetNotes* notes_;
  std::vector<std::pair<std::uint16_t, std::uint32_t>>
      cells_;  // The row and offset of each record.
  std::size_t done_ = 0;
};

}  // namespace

NextRow rows_of_records(const XlsBook& book, std::size_t offset, SheetNotes& notes) {
  return SheetRecords(book, offset, notes);
}

}  // namespace dovetail::catalog::sheets
