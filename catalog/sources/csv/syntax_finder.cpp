#include "catalog/sources/csv/syntax_finder.h"

#include <re2/re2.h>
#include <algorithm>
#include <map>
#include "catalog/values/notation.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog::csv {
namespace {

constexpr std::size_t head_bytes = 16 << 10;
constexpr std::string_view common_delimiters = ",\t;|\x01\x1F";
constexpr std::string_view rare_delimiters = " @~^#:";

// Sets `width` and `agreement` from the rows.
void measure_width(Head& head) {
  const auto is_comment = [](const Row& row) { return row.cells.front().starts_with('#'); };
  const bool skips_comments = !std::ranges::all_of(head.rows, is_comment);
  std::vector<std::size_t> widths;
  std::map<std::size_t, std::size_t> rows_by_width;
  for (const Row& row : head.rows) {
    if (!skips_comments || !is_comment(row)) ++rows_by_width[widths.emplace_back(row.cells.size())];
  }
  std::size_t most = 0;
  for (const std::size_t width : widths) {
    // Of equally common widths the earliest wins, unless it is that of a title.
    if (const std::size_t rows = rows_by_width[width];
        rows > most || (rows == most && head.width == 1)) {
      most = rows;
      head.width = width;
    }
  }
  head.agreement = static_cast<double>(most) / static_cast<double>(std::max(1UL, widths.size()));
}

void add_rows(Block& block, const Syntax& syntax, std::vector<Row>& rows) {
  const Fields fields = block.split();
  Place place = block.start();
  for (std::size_t index = 0; index + 1 < fields.records.size() && rows.size() < Head::most_rows;
       ++index) {
    const Record record(fields, index, syntax);
    Row row = Row::of(record);
    row.start = place;
    // Fields have lost their doubled quotes, so the offset comes from counting lines.
    for (auto lines = std::ranges::count(record.text(), syntax.newline); lines >= 0; --lines) {
      const std::size_t from = place.offset - block.start().offset;
      place = {block.start().offset + block.text().find(syntax.newline, from) + 1, place.line + 1};
    }
    row.end = place;
    if (row.filled_size > 0) rows.push_back(std::move(row));
  }
}

// Under the wrong delimiter, cells hold the right one.
bool looks_uncut(const std::string& cell) {
  static const RE2 uncut(R"([\t\x01\x1F]|[;|]\S|\S"|[^\d\s],\S|\S,[^\d\s])");
  return cell.find_first_of("\t\x01\x1F;|\",") != std::string::npos &&
         RE2::PartialMatch(cell, uncut);
}

double merit_of(const Head& head) {
  if (head.width < 2) return 0;
  const auto uncut = std::ranges::count_if(
      head.rows, [](const Row& row) { return std::ranges::any_of(row.cells, looks_uncut); });
  return head.agreement *
         (1 - 0.3 * static_cast<double>(uncut) / static_cast<double>(head.rows.size()));
}

// One column of names, addresses or times also splits evenly at a space or a colon.
bool is_surely_a_table(const Head& head, bool has_quoted_fields) {
  if (head.width < 2 || head.rows.size() < 3 || head.agreement < 0.7) return false;
  const char delimiter = head.syntax.delimiter;
  if (delimiter != ' ' && delimiter != ':' && head.width > 2) return true;
  const auto families = families_of(std::span(head.rows).subspan(head.rows.size() / 2), head.width);
  const Row& first =
      *std::ranges::find(head.rows, head.width, [](const Row& row) { return row.cells.size(); });
  if (names_above_values(first, families) > 0) return true;
  const auto is_fraction = [](const std::string& cell) {
    return parse_value(cell).kind == Kind::decimal || parse_value(cell).kind == Kind::scientific;
  };
  return delimiter == ' ' &&
         (has_quoted_fields ||
          2 * std::ranges::count_if(head.rows.back().cells, is_fraction) > std::ssize(families));
}

// A name above numbers such as `1,5` and `2`, as a spreadsheet with decimal commas saves one
// column. If all had commas, they might be two columns under a title.
bool is_column_of_numbers(const Head& head) {
  if (head.width != 1 || head.rows.size() < 2) return false;
  const auto is_number = [](const Row& row) {
    return respell(row.cells.front(), Notation::decimal_comma).has_value();
  };
  const auto has_comma = [](const Row& row) { return row.cells.front().contains(','); };
  const std::span values = std::span(head.rows).subspan(1);
  return !is_number(head.rows.front()) && std::ranges::all_of(values, is_number) &&
         !std::ranges::all_of(values, has_comma);
}

class Finder {
 public:
  Finder(std::string_view top, Place start, const Overrides& overrides)
      : top_(top), start_(start), overrides_(overrides) {
    const std::size_t first_end = top.find_first_of("\r\n");
    const bool ends_in_cr = first_end != std::string_view::npos && top[first_end] == '\r' &&
                            !top.substr(first_end).starts_with("\r\n") &&
                            !top.substr(first_end).starts_with("\r\r\n");
    newline_ =
        ends_in_cr && std::ranges::count(top, '\r') >= std::ranges::count(top, '\n') ? '\r' : '\n';
  }

  [[nodiscard]] Head best(char usual) const {
    if (overrides_.delimiter) return with(overrides_.delimiter->front());
    Head best = with(usual);
    for (const char delimiter : common_delimiters) {
      if (delimiter == usual || !may_beat(best, delimiter)) continue;
      Head head = with(delimiter);
      const auto rank = [](const Head& each) {
        return std::pair(merit_of(each), each.rows.size() > 1 ? each.width : 0);
      };
      if (head.width > 1 && rank(head) > rank(best)) best = std::move(head);
    }
    if (best.syntax.delimiter == ',' && best.rows.size() > 1 &&
        best.rows.front().cells.size() == 1 &&
        std::ranges::any_of(best.rows, [](const Row& row) { return row.cells.size() == 2; })) {
      if (Head whole = with(';'); is_column_of_numbers(whole)) return whole;
    }
    for (const char delimiter : rare_delimiters) {
      if ((best.width > 1 && best.agreement >= 0.7) || !top_.contains(delimiter)) continue;
      Head head = with(delimiter);
      if (is_surely_a_table(head, count_quoted(head.syntax) > 0)) best = std::move(head);
    }
    return best;
  }

 private:
  // A table whose rows all agree is beaten only by a delimiter that its first row has too.
  [[nodiscard]] bool may_beat(const Head& best, char delimiter) const {
    if (best.width < 2 || best.agreement < 1) return top_.contains(delimiter);
    return std::ranges::any_of(best.rows.front().cells,
                               [&](const std::string& cell) { return cell.contains(delimiter); });
  }

  [[nodiscard]] Head with(char delimiter) const {
    const Syntax syntax{delimiter, quote_for(delimiter), newline_};
    Habits habits{
        .backslashes = overrides_.escape ? overrides_.escape == "\\" : escapes_quotes(syntax),
        .padding = is_padded(syntax)};
    Head head = read(syntax, habits);
    const auto try_with = [&](bool Habits::* habit) {
      Habits other_habits = head.habits;
      other_habits.*habit = true;
      Head other = read(syntax, other_habits);
      if (other.width > 1 && other.agreement > head.agreement) head = std::move(other);
    };
    if (head.agreement < 1 && !overrides_.escape && top_.contains(std::string{'\\', delimiter}))
      try_with(&Habits::backslashes);
    if (head.agreement < 1 && head.stray_quotes &&
        !top_.contains(std::string{syntax.quote, syntax.quote, ' '}))
      try_with(&Habits::bare_quotes);
    return head;
  }

  [[nodiscard]] Head read(const Syntax& syntax, const Habits& habits) const {
    Head head{syntax, habits};
    BlockCutter cutter(Text(tidy(stream_of(top_), syntax, habits)), syntax, start_, head_bytes);
    for (Block block; head.rows.size() < Head::most_rows && cutter.fill(block);) {
      head.stray_quotes |= block.marked().stray_quotes;
      if (!block.rejection()) add_rows(block, syntax, head.rows);
    }
    measure_width(head);
    return head;
  }

  [[nodiscard]] bool is_boundary(std::size_t at, char delimiter) const {
    return at >= top_.size() || at < start_.offset || top_[at] == delimiter || top_[at] == '\n' ||
           top_[at] == '\r';
  }

  // Of the first fields, those that a quote begins and another ends.
  [[nodiscard]] std::size_t count_quoted(const Syntax& syntax) const {
    std::size_t opened = 0;
    std::size_t closed = 0;
    for (auto at = top_.find(syntax.quote); at < head_bytes; at = top_.find(syntax.quote, at + 1)) {
      const bool after_boundary = is_boundary(at - 1, syntax.delimiter) ||
                                  (top_[at - 1] == ' ' && is_boundary(at - 2, syntax.delimiter));
      opened += after_boundary ? 1 : 0;
      closed += is_boundary(at + 1, syntax.delimiter) ? 1 : 0;
    }
    return opened > closed + closed / 4 + 1 ? 0 : std::min(opened, closed);
  }

  [[nodiscard]] char quote_for(char delimiter) const {
    // No text holds this byte.
    if (overrides_.quote) return overrides_.quote->empty() ? '\xFF' : overrides_.quote->front();
    const std::size_t singles = count_quoted({delimiter, '\''});
    return singles > 1 && singles > 2 * count_quoted({delimiter, '"'}) ? '\'' : '"';
  }

  // A quote after a backslash that neither ends its field nor is doubled has no other reading.
  [[nodiscard]] bool escapes_quotes(const Syntax& syntax) const {
    const std::string escaped{'\\', syntax.quote};
    int balance = 0;
    for (auto at = top_.find(escaped); at != std::string_view::npos;
         at = top_.find(escaped, at + 2)) {
      if (is_boundary(at + 2, syntax.delimiter)) continue;
      if (top_[at + 2] != syntax.quote) ++balance;
      if (top_[at + 2] == syntax.quote && !is_boundary(at + 3, syntax.delimiter)) --balance;
    }
    return balance > 0;
  }

  [[nodiscard]] bool is_padded(const Syntax& syntax) const {
    const std::string_view some = top_.substr(0, head_bytes / 4);
    if (syntax.delimiter == ' ') return some.contains("  ") || some.starts_with(' ');
    int balance = 0;
    for (auto at = some.find(syntax.delimiter); at != std::string_view::npos;
         at = some.find(syntax.delimiter, at + 1)) {
      if (!is_boundary(at + 1, syntax.delimiter)) balance += top_[at + 1] == ' ' ? 1 : -9;
    }
    return balance > 0;
  }

  std::string_view top_;
  Place start_;
  const Overrides& overrides_;
  char newline_;
};

}  // namespace

Head find_syntax(std::string_view top, Place start, char usual_delimiter,
                 const Overrides& overrides) {
  return Finder(top, start, overrides).best(usual_delimiter);
}

}  // namespace dovetail::catalog::csv
