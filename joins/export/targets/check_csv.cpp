#include <re2/re2.h>
#include <algorithm>
#include <array>
#include "joins/export/targets/target.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnProfile;
using catalog::ColumnType;
using catalog::Quirk;

void check_layout(const MemberFile& file) {
  constexpr std::array<std::pair<Quirk, const char*>, 7> reasons{{
      {Quirk::rewritten,
       "it is packed, or its encoding, its quotes or some of its rows take Dovetail's own reader"},
      {Quirk::cr, "its lines end in carriage returns"},
      {Quirk::line_break_in_field, "some fields hold line breaks"},
      {Quirk::stray_quote, "some quotes stand inside fields"},
      {Quirk::empty_line, "it has empty lines"},
      {Quirk::blank_row, "some rows are blank"},
      {Quirk::uneven_row, "some rows have more or fewer delimiters than the table"},
  }};
  const Target& target = file.target;
  if (file.profile.reading.rejected_rows > 0) throw Unreadable("some of its rows were rejected");
  for (const auto& [quirk, reason] : reasons) {
    if (file.has(quirk) && !std::ranges::contains(target.quirks, quirk)) throw Unreadable(reason);
  }

  if (file.has(Quirk::crlf) && file.has(Quirk::lf) && !target.mixed_line_ends)
    throw Unreadable("its lines end in different ways");
  if (file.dialect().preamble_rows > 0 &&
      (!target.skips_titles || file.has(Quirk::line_break_in_field))) {
    throw Unreadable("it has lines above its header");
  }
  if (file.has(Quirk::byte_order_mark) && file.lines_above_rows() == 0 &&
      !std::ranges::contains(target.quirks, Quirk::byte_order_mark)) {
    throw Unreadable("its first row begins with a byte order mark");
  }
}

bool all_shapes_match(const ColumnProfile& column, const RE2& pattern) {
  return std::ranges::all_of(
      column.shapes, [&](const auto& shape) { return RE2::FullMatch(shape.value, pattern); });
}

void check_values(const Target& target, const ColumnProfile& column) {
  static const RE2 iso(R"( *(9999-99-99([ A]99:99:99(\.9+)?A?)?|99:99:99(\.9+)?) *)");
  static const RE2 with_zone(R"(.*:99(\.9+)? ?(A+|[+-][9:]+) *)");
  const auto refuse = [&](const char* what) {
    throw Unreadable("its column " + column.name + " has " + what);
  };
  const catalog::SqlType type = catalog::SqlType::of(column);
  if (type.zoned && !all_shapes_match(column, with_zone)) refuse("times with and without a zone");
  if (type.type == ColumnType::decimal && type.precision > target.exact_digits)
    refuse("numbers with too many digits");
  if (target.loose_values) return;
  if (is_temporal(column.type) && !all_shapes_match(column, iso))
    refuse("dates or times in another form than ISO 8601 in UTC");
  if (column.numbers && column.numbers->nans + column.numbers->infinities > 0)
    refuse("NaN or infinities");
}

}  // namespace

void check_csv(const MemberFile& file) {
  check_layout(file);
  for (const ColumnProfile* column : file.used) {
    if (std::ranges::contains(file.profile.reading.notations, column->name,
                              &catalog::ColumnNotation::column))
      throw Unreadable("its column " + column->name + " is not written plainly");
    check_values(file.target, *column);
  }
}

}  // namespace dovetail::joins
