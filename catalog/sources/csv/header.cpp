#include "catalog/sources/csv/header.h"

#include <algorithm>
#include <ranges>
#include "catalog/values/notation.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog::csv {
namespace {

// `2019, 2020, 2021` and `0, 1, 2` name columns, though they are numbers.
bool numbers_are_a_series(const Row& row) {
  std::vector<long double> numbers;
  for (const std::string& cell : row.cells) {
    if (family_of(cell) == Family::number) numbers.push_back(parse_loosely(cell).position());
  }
  if (numbers.size() < 2) return false;
  const bool years = std::ranges::all_of(numbers, [](auto n) { return n >= 1800 && n <= 2200; });
  const bool counts_up = std::ranges::adjacent_find(
                             numbers, [](auto a, auto b) { return b != a + 1; }) == numbers.end();
  const bool ordered = std::ranges::is_sorted(numbers, std::less_equal()) ||
                       std::ranges::is_sorted(numbers, std::greater_equal());
  return years ? ordered : counts_up && numbers.front() == 0;
}

bool is_all_names(const Row& row, std::size_t width) {
  return row.filled_size >= width && std::ranges::all_of(row.cells, [](const std::string& cell) {
           return family_of(cell) <= Family::text;
         });
}

std::size_t count_titles(std::span<const Row> rows, std::size_t width) {
  if (width == 1) return 0;
  // Spreadsheets pad a title with delimiters, so it may have as many cells as the table.
  const auto first = std::ranges::find_if(rows, [&](const Row& row) {
    const bool comment = row.cells.size() != width && row.cells.front().starts_with('#');
    return !comment && (&row == rows.data() ? row.filled_size : row.filled()) > 1 &&
           row.cells.size() >= width;
  });
  if (first == rows.end()) return 0;
  const std::span above(rows.begin(), first);
  if (is_all_names(*first, width) || numbers_are_a_series(*first)) return above.size();
  // That row is data, so the header is a short row above it, if there is one.
  const bool has_short_header =
      !above.empty() && (above.back().filled_size > 1 || above.back().cells.size() == width) &&
      !above.back().cells.front().starts_with('#');
  return above.size() - (has_short_header ? 1 : 0);
}

bool is_data(const Row& row, std::span<const Family> families, std::size_t usually_filled) {
  if (2 * row.filled() <= usually_filled || row.filled_size > families.size() ||
      numbers_are_a_series(row))
    return false;
  std::size_t fitting = 0;
  for (const auto [cell, family] : std::views::zip(row.cells, families)) {
    if (family > Family::text && family_of(cell) == family) ++fitting;
  }
  return fitting > names_above_values(row, families);
}

bool is_bracketed(const std::string& cell) {
  return (cell.starts_with('[') && cell.ends_with(']')) ||
         (cell.starts_with('(') && cell.ends_with(')'));
}

// Units, or names in a second language.
bool continues_header(const Row& row, const Row& header, std::span<const Family> families) {
  const std::size_t names = names_above_values(row, families);
  if (names == 0 || std::ranges::any_of(row.cells, is_value)) return false;
  return names > 1 || std::cmp_equal(names, std::ranges::count_if(row.cells, is_text)) ||
         row.cells == header.cells || std::ranges::any_of(row.cells, is_bracketed);
}

// Where some columns hold numbers or instants, the header is the fullest row of names above them.
std::optional<Top> top_by_types(std::span<const Row> rows, std::size_t width) {
  const std::span lower = rows.subspan(rows.size() / 2);
  const std::vector<Family> families =
      families_of(lower.first(std::min<std::size_t>(lower.size(), 16)), width);
  const std::size_t usually_filled = lower[(lower.size() - 1) / 2].filled();
  if (std::ranges::max(families) <= Family::text) return std::nullopt;
  const auto data = std::ranges::find_if(
      rows, [&](const Row& row) { return is_data(row, families, usually_filled); });
  if (data == rows.begin() || data == rows.end()) return std::nullopt;
  const auto header = std::ranges::max_element(rows.begin(), data, {}, [&](const Row& row) {
    const bool fits = row.filled_size <= width &&
                      (names_above_values(row, families) > 0 || numbers_are_a_series(row));
    return fits ? row.filled() : 0;
  });
  if (header->filled() < 2 || header->filled_size > width ||
      names_above_values(*header, families) == 0)
    return std::nullopt;
  const auto end = std::ranges::find_if_not(
      header + 1, data, [&](const Row& row) { return continues_header(row, *header, families); });
  return Top{static_cast<std::size_t>(header - rows.begin()),
             static_cast<std::size_t>(end - header)};
}

// Details of an export, such as `Author,Ann,,,`, with an empty line between them and the names.
std::size_t count_details(std::span<const Row> rows, std::size_t width) {
  const auto full = std::ranges::find_if(
      rows, [&](const Row& row) { return row.filled() > 2 || row.filled() == width; });
  if (full == rows.begin() || full == rows.end() || !is_all_names(*full, width)) return 0;
  return full[-1].end.line < full->start.line ? full - rows.begin() : 0;
}

}  // namespace

Top find_top(std::span<const Row> rows, std::size_t width) {
  if (const auto top = top_by_types(rows, width)) return *top;
  const std::size_t titles = std::max(count_titles(rows, width), count_details(rows, width));
  const std::span table = rows.subspan(titles);
  if (!starts_with_header(table)) return {titles, 0};
  const auto is_units = [](const Row& row) {
    return row.filled() > 1 &&
           std::cmp_equal(std::ranges::count_if(row.cells, is_bracketed), row.filled());
  };
  return {titles, table.size() > 2 && is_units(table[1]) && !is_units(table[2]) ? 2U : 1U};
}

bool starts_with_header(std::span<const Row> table) {
  const Row& first = table.front();
  const auto is_same = [&](const Row& row) { return row.cells == first.cells; };
  if (table.size() > 1 && std::ranges::all_of(table, is_same)) return false;

  bool like_data =
      std::ranges::none_of(first.cells, is_text) && std::ranges::any_of(first.cells, is_value);
  for (const auto [cell, below] :
       std::views::zip(first.cells, families_of(table.subspan(1), first.cells.size()))) {
    const Family above = family_of(cell);
    if (above == Family::nothing || below <= Family::text ||
        parse_value(cell).kind == Kind::non_finite)
      continue;
    if (above != below) return true;
    like_data = true;
  }
  return !like_data || numbers_are_a_series(first);
}

}  // namespace dovetail::catalog::csv
