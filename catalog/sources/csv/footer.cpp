#include "catalog/sources/csv/footer.h"

#include <re2/re2.h>
#include <algorithm>
#include <ranges>

namespace dovetail::catalog::csv {
namespace {

bool reads_like_a_note(const std::string& cell) {
  static const RE2 note(
      R"((?i)^(?:[*#(]|```|©|-{3}|sources?\b|notes?\b|end of\b)|: |(?:\S+ ){3}|^\d+ (?:rows|records)\b)");
  return RE2::PartialMatch(cell, note);
}

// A row of data may have few cells too, so it takes more than that to be a note.
std::size_t count_notes(std::span<const Row> rows, std::size_t width) {
  const auto is_sparse = [&](const Row& row) {
    return row.filled() <= std::max<std::size_t>(1, width / 3) &&
           std::ranges::none_of(row.cells, is_value);
  };
  const auto first = std::ranges::find_if_not(rows | std::views::reverse, is_sparse).base();
  if (first == rows.begin() || first == rows.end()) return 0;
  const std::span notes(first, rows.end());
  const bool is_apart = first[-1].end.line < first->start.line;
  const bool are_worded = std::ranges::any_of(
      notes, [](const Row& row) { return std::ranges::any_of(row.cells, reads_like_a_note); });
  const bool lack_delimiters =
      std::ranges::all_of(notes, [](const Row& row) { return row.cells.size() == 1; });
  const bool stand_out = std::ranges::none_of(rows.begin(), first, is_sparse) &&
                         std::ranges::any_of(first[-1].cells, is_value);
  return (are_worded || is_apart) && (lack_delimiters || stand_out) ? notes.size() : 0;
}

bool is_totals(const Row& row) {
  const auto label = std::ranges::find_if_not(row.cells, &std::string::empty);
  const auto is_figure = [](const std::string& cell) { return family_of(cell) == Family::number; };
  return label != row.cells.end() && is_total_label(*label) &&
         std::ranges::any_of(row.cells, is_figure) &&
         std::ranges::none_of(label + 1, row.cells.end(), is_text);
}

}  // namespace

bool is_total_label(std::string_view cell) {
  static const RE2 label(
      R"((?i)(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt(?:summe|ergebnis)?|totaal|totale|total général|.+ subtotal) ?:?)");
  return cell.size() < 80 && RE2::FullMatch(cell, label);
}

std::size_t count_footers(std::span<const Row> rows, std::size_t width) {
  if (width < 2) return 0;
  const std::size_t notes = count_notes(rows, width);
  const std::span table = rows.first(rows.size() - notes);
  if (table.size() < 2 || !is_totals(table.back())) return notes;
  // Where the word comes among the rows too, it is one of their values.
  const auto is_labelled_alike = [&](const Row& row) {
    return row.cells.front() == table.back().cells.front() && is_totals(row);
  };
  return notes + (std::ranges::any_of(table.first(table.size() - 1), is_labelled_alike) ? 0 : 1);
}

}  // namespace dovetail::catalog::csv
