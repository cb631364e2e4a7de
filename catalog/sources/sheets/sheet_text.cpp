#include "catalog/sources/sheets/sheet_text.h"

#include <algorithm>
#include <deque>
#include <ranges>
#include "catalog/model/cell_range.h"
#include "catalog/model/failure.h"
#include "catalog/sources/csv/footer.h"
#include "catalog/values/text.h"

namespace dovetail::catalog::sheets {
namespace {

constexpr std::size_t head_rows = 100;
constexpr std::size_t piece_bytes = 32 << 10;

bool is_filled(const std::string& cell) { return !cell.empty(); }

std::size_t first_filled(const SheetRow& row) {
  return std::ranges::find_if(row.cells, is_filled) - row.cells.begin() + 1;
}

// Titles and notes stand alone in their rows, and say nothing of where the table is.
CellRange columns_of(const std::deque<SheetRow>& head) {
  const auto has_several = [](const SheetRow& row) { return first_filled(row) < row.cells.size(); };
  const bool is_one_column = std::ranges::none_of(head, has_several);
  CellRange range{.first_column = head.empty() ? 1 : SIZE_MAX, .last_column = 1};
  for (const SheetRow& row : head) {
    if (!is_one_column && !has_several(row)) continue;
    range.first_column = std::min(range.first_column, first_filled(row));
    range.last_column = std::max(range.last_column, row.cells.size());
  }
  return range;
}

std::size_t first_empty_column(const std::deque<SheetRow>& head, std::size_t column) {
  const auto fills_it = [&](const SheetRow& row) {
    return column <= row.cells.size() && is_filled(row.cells[column - 1]);
  };
  while (std::ranges::any_of(head, fills_it)) ++column;
  return column;
}

bool names_a_total(const std::string& label) {
  return (label.contains("otal") || label.contains("OTAL")) &&
         (csv::is_total_label(label) || label.ends_with(" Total"));
}

void append_field(std::string& out, const std::string& cell) {
  const auto needs_quotes = [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; };
  if (!cell.starts_with(' ') && std::ranges::none_of(cell, needs_quotes)) {
    out += cell;
    return;
  }
  out += enclosed(cell);
}

class SheetText {
 public:
  SheetText(NextRow next, std::optional<CellRange> range, SheetNotes& notes)
      : next_(std::move(next)), is_set_(range.has_value()), notes_(&notes) {
    for (SheetRow row; !range && head_.size() < head_rows && next_(row);)
      head_.push_back(std::move(row));
    range_ = range ? *range : columns_of(head_);
    written_ = range_.first_row - 1;
    notes.columns_before = range_.first_column - 1;
    if (!range) first_gap_ = first_empty_column(head_, range_.first_column);
  }

  std::string_view operator()() {
    out_.clear();
    for (SheetRow row; out_.size() < piece_bytes && take(row) && row.number <= range_.last_row;) {
      if (row.number < range_.first_row) continue;
      if (row.sum_column > 0 && !is_set_ && !sums_beside_the_table(row)) {
        ++notes_->sums;
        continue;
      }
      if (!is_set_) inspect(row);
      write(row);
    }
    return out_;
  }

 private:
  bool take(SheetRow& row) {
    if (head_.empty()) return next_(row);
    row = std::move(head_.front());
    head_.pop_front();
    return true;
  }

  // Then the row is a record, which only lies level with the total of a side table.
  [[nodiscard]] bool sums_beside_the_table(const SheetRow& row) const {
    const auto before_gap = row.cells | std::views::take(first_gap_);
    return row.sum_column > first_gap_ && std::ranges::any_of(before_gap, csv::is_value) &&
           std::ranges::none_of(before_gap, names_a_total);
  }

  // Looks for what does not belong in one table.
  void inspect(const SheetRow& row) {
    const std::size_t first = first_filled(row);
    if (has_values_ && (first < range_.first_column || row.cells.size() > range_.last_column))
      ++notes_->cells_outside;
    if (total_row_ > 0 && notes_->subtotal_row == 0 && first < row.cells.size())
      notes_->subtotal_row = total_row_;
    if (has_values_ && names_a_total(row.cells[first - 1])) total_row_ = row.number;
    const bool follows_gap = row.number > written_ + 1 || was_alone_;
    was_alone_ = first == row.cells.size();
    if (was_alone_ || (has_values_ && !follows_gap)) return;
    const bool has_value = std::ranges::any_of(row.cells, csv::is_value);
    if (has_values_ && !has_value && notes_->second_header_row == 0)
      notes_->second_header_row = row.number;
    has_values_ |= has_value && row.cells.size() == range_.last_column;
  }

  void write(const SheetRow& row) {
    if (row.number <= written_) throw Failure("it is damaged: its rows are out of order");
    out_.append(row.number - written_ - 1, '\n');
    written_ = row.number;
    for (std::size_t column = range_.first_column; column <= range_.last_column; ++column) {
      if (column <= row.cells.size()) append_field(out_, row.cells[column - 1]);
      out_ += column < range_.last_column ? ',' : '\n';
    }
  }

  NextRow next_;
  bool is_set_;
  SheetNotes* notes_;
  std::deque<SheetRow> head_;
  CellRange range_;
  std::size_t first_gap_ = 0;  // The first column that is empty all along the head.
  std::uint64_t written_ = 0;  // The number of the last row.
  bool has_values_ = false;    // The table's rows have begun.
  bool was_alone_ = false;     // The last row had one cell.
  std::uint64_t total_row_ = 0;
  std::string out_;
};

}  // namespace

Stream text_of_sheet(NextRow next, std::optional<CellRange> range, SheetNotes& notes) {
  return SheetText(std::move(next), range, notes);
}

}  // namespace dovetail::catalog::sheets
