#include "catalog/sources/csv/sniffer.h"

#include <re2/re2.h>
#include <algorithm>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/input/encoding.h"

namespace dovetail::catalog::csv {
namespace {

struct Start {
  std::string top;  // Whole lines.
  Place place;
};

Start read_start(const Input& input, const Overrides& overrides) {
  const std::uint64_t skipped = overrides.preamble_rows.value_or(0);
  Start start;
  std::string& top = start.top;
  for (std::size_t wanted = 64 << 10;; wanted *= 4) {
    top = top_of(input, wanted);
    const std::uint64_t lines =
        std::max(std::ranges::count(top, '\n'), std::ranges::count(top, '\r'));
    if (top.size() < wanted) break;
    if (lines < skipped + (wanted < 1 << 20 ? 32 : 3) && wanted <= max_record_bytes) continue;
    if (lines > 0) top.resize(top.find_last_of("\r\n") + 1);
    break;
  }
  if (std::ranges::count(top.substr(0, 256), '\0') > 8)
    throw Failure("it is not text; for UTF-16 without a byte order mark, set encoding");
  if (top.starts_with(byte_order_mark)) start.place.offset = byte_order_mark.size();
  return start;
}

// Excel's way to name the delimiter.
std::optional<std::string> declared_delimiter(std::string_view top) {
  static const RE2 line(R"re((?i)"?sep=([^\r\n\x80-\xFF])"?[,;]*[\r\n])re", RE2::Latin1);
  std::string delimiter;
  return RE2::Consume(&top, line, &delimiter) ? std::optional(delimiter) : std::nullopt;
}

// Moves the start past the lines that are skipped.
Head find_head(Start& start, char usual_delimiter, const Overrides& overrides,
               std::uint64_t skipped_lines) {
  const char newline = start.top.contains('\n') ? '\n' : '\r';
  Place& place = start.place;
  for (; place.line <= skipped_lines && place.offset < start.top.size(); ++place.line) {
    place.offset = std::min(start.top.find(newline, place.offset), start.top.size() - 1) + 1;
  }
  Head head = find_syntax(std::string_view(start.top).substr(place.offset), {0, place.line},
                          usual_delimiter, overrides);
  if (head.rows.empty()) throw Failure("it is empty");
  return head;
}

std::size_t width_of(std::span<const Row> table, const Head& head, bool has_header) {
  if (!has_header) return std::max(table.front().filled_size, head.width);
  // Rows may all end in a delimiter, which adds no column.
  std::size_t filled = 0;
  for (const Row& row : table) {
    if (row.cells.size() == head.width) filled = std::max(filled, row.filled_size);
  }
  const bool is_whole = head.rows.size() < Head::most_rows;
  if (!is_whole && filled + 1 < head.width) filled = head.width;
  // One long row does not outvote the header.
  if (table.size() < 3) filled = std::min(filled, table.front().cells.size());
  return std::max(table.front().filled_size, filled);
}

void name_columns(Layout& layout, std::span<const Row> table, const Head& head) {
  layout.names.resize(width_of(table, head, layout.dialect.header));
  const Row& first = table.front();
  if (first.cells.size() != layout.names.size()) layout.quirks.add(Quirk::uneven_row);
  if (!layout.dialect.header) return;
  std::ranges::copy(first.cells | std::views::take(layout.names.size()), layout.names.begin());
  if (first.cells.size() < layout.names.size()) {
    layout.warnings.emplace_back(
        "the header has fewer cells than the rows, so names may not stand above their columns");
  }
}

void note_top(Layout& layout, std::span<const Row> rows, const Top& top) {
  const Row& first = rows[top.titles];
  if (top.header_rows > 1) {
    layout.warnings.push_back(
        std::format("the header goes on to line {}; the names are those on line {}",
                    rows[top.titles + top.header_rows - 1].start.line, first.start.line));
    layout.quirks.add(Quirk::rewritten);
  }
  if (top.titles > 0 && top.header_rows > 0 && rows[top.titles - 1].filled() > 1 &&
      rows[top.titles - 1].end.line == first.start.line) {
    layout.warnings.push_back(
        std::format("line {} is taken for a title; if it is the header, set preamble_rows",
                    rows[top.titles - 1].start.line));
  }
  const auto breaks = [](const Row& row) { return row.end.line > row.start.line + 1; };
  if (std::ranges::any_of(rows.first(top.titles + 1), breaks))
    layout.quirks.add(Quirk::line_break_in_field);
}

// A name above values such as `Smith, Ann`, which need no quotes where the delimiter is another.
bool may_be_one_column(const Head& head, const Top& top) {
  return head.syntax.delimiter == ',' && head.width == 2 && top.titles == 1 &&
         head.rows[0].cells.size() == 1 && head.rows[0].end.line == head.rows[1].start.line &&
         (top.header_rows == 0 || head.habits.padding);
}

}  // namespace

Layout find_layout(const Input& input, char usual_delimiter, Overrides overrides) {
  Start start = read_start(input, overrides);
  const auto declared = declared_delimiter(std::string_view(start.top).substr(start.place.offset));
  if (!overrides.delimiter) overrides.delimiter = declared;
  const Head head = find_head(start, usual_delimiter, overrides,
                              overrides.preamble_rows.value_or(declared ? 1 : 0));
  Top top = overrides.preamble_rows ? Top{0, starts_with_header(head.rows) ? 1U : 0U}
                                    : find_top(head.rows, head.width);
  if (overrides.header) top.header_rows = *overrides.header ? 1 : 0;
  const std::span table = std::span(head.rows).subspan(top.titles);
  const char quote = head.syntax.quote;

  Layout layout{
      .syntax = head.syntax,
      .habits = head.habits,
      .dialect = {.delimiter = head.syntax.delimiter,
                  .quote = quote,
                  .header = top.header_rows > 0,
                  .preamble_rows = table.front().start.line - 1,
                  .escape = head.habits.backslashes ? '\\' : quote},
      .skipped_bytes = start.place.offset,
      .first_row = top.header_rows > 0 ? table[top.header_rows - 1].end : table.front().start,
      .is_even = head.width > 1 && table.size() > 1 && head.agreement >= 0.7};
  name_columns(layout, table, head);
  note_top(layout, head.rows, top);
  if (!overrides.delimiter && may_be_one_column(head, top))
    layout.warnings.emplace_back(
        "its first line is taken for a title; if that is the name of its only column, set "
        "delimiter to ;");
  if (top.header_rows == 0 && !overrides.header)
    layout.warnings.emplace_back("the first row looks like data, so the columns are numbered");
  if (start.top.starts_with(byte_order_mark)) layout.quirks.add(Quirk::byte_order_mark);
  if (head.syntax.newline == '\r') layout.quirks.add(Quirk::cr);
  if (head.habits != Habits() || quote != '"') layout.quirks.add(Quirk::rewritten);
  const std::span rows = table.subspan(table.size() > 1 ? 1 : 0);
  layout.row_bytes = (rows.back().end.offset - rows.front().start.offset) / rows.size();
  return layout;
}

BlockCutter cutter_for(const Input& input, const Layout& layout, std::optional<Place> from,
                       std::size_t block_bytes) {
  if (layout.habits == Habits()) {
    const Place first_row{layout.skipped_bytes + layout.first_row.offset, layout.first_row.line};
    return {Text(input), layout.syntax, from.value_or(first_row), block_bytes};
  }
  Stream rest = [text = Text(input), offset = layout.skipped_bytes,
                 piece = std::string(64 << 10, '\0')] mutable {
    const std::size_t size = text.read(offset, piece);
    offset += size;
    return std::string_view(piece).substr(0, size);
  };
  return {Text(tidy(std::move(rest), layout.syntax, layout.habits)), layout.syntax,
          layout.first_row, block_bytes};
}

}  // namespace dovetail::catalog::csv
