#include "joins/export/csv.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/join.hpp>
#include <charconv>
#include <format>
#include "catalog/model/enum_names.h"
#include "catalog/model/failure.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/parse.h"
#include "catalog/values/text.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnType;

constexpr std::size_t piece_bytes = 256 << 10;

// An apostrophe keeps a spreadsheet from taking the text for a formula.
void append_text(std::string& out, std::string_view text) {
  const bool like_formula = !text.empty() && std::string_view("=+-@\t\r").contains(text.front());
  // Where lists are parted by semicolons or tabs, those would begin a new cell.
  const auto is_special = [](char c) {
    return c == ',' || c == '"' || c == ';' || c == '|' || (c >= 0 && c < ' ');
  };
  if (!like_formula && !text.empty() && std::ranges::none_of(text, is_special)) {
    out += text;
    return;
  }
  out += catalog::enclosed((like_formula ? "'" : "") + std::string(text));
}

void append_cell(std::string& out, const catalog::Cell& cell, const char* buffer,
                 const catalog::CellFormat& format) {
  const ColumnType type = format.spelling.type;
  if (type == ColumnType::binary) {
    out += catalog::spell(cell.text(buffer), type);
  } else if (format.is_text()) {
    // A database sends its numbers as text.
    const std::string_view text = cell.text(buffer);
    const catalog::Scalar value =
        text.starts_with('-') ? catalog::parse_value(text) : catalog::Scalar();
    value.is_exact_number() || value.kind == catalog::Kind::real ? void(out += text)
                                                                 : append_text(out, text);
  } else if (type == ColumnType::integer && catalog::fits_64_bits(cell.number())) {
    std::array<char, 20> digits;
    out.append(
        digits.data(),
        std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(cell.number())).ptr);
  } else {
    out += format.spelled(cell, buffer);
  }
}

// Walks down one column of a batch.
struct ColumnWalk {
  catalog::CellFormat format;
  catalog::CellReader reader;
  const arrow::ArrayData* array = nullptr;
  catalog::Cells cells;
  std::size_t next = 0;

  void start(const arrow::ArrayData& data) {
    array = &data;
    cells = reader.read(data, format);
    next = 0;
  }

  void append(std::string& out, std::int64_t row) {
    if (std::cmp_less(cells.size(), array->length) && array->IsNull(row)) return;
    append_cell(out, cells.cells[next++], cells.buffer, format);
  }
};

std::string profile_line(const std::string& name, const catalog::ColumnProfile& column,
                         std::span<const catalog::ColumnTag> tags, std::uint64_t rows) {
  std::string line;
  append_text(line, name);
  line += std::format(",{},{},{},{},{},{},", name_of(column.type), rows, column.nulls,
                      column.distinct.value, column.distinct.exact(), column.selectivity());
  for (const auto& value : {column.min, column.max}) {
    if (value)
      is_textual(column.type) || column.masked ? append_text(line, *value) : void(line += *value);
    line += ',';
  }
  const catalog::NumberSummary numbers = column.numbers.value_or(catalog::NumberSummary());
  line += numbers.sum.value_or("") + ',';
  for (const auto& figure : {numbers.mean, numbers.stddev})
    line += figure ? std::format("{},", *figure) : ",";
  std::vector<std::string> names;
  for (const catalog::ColumnTag& tag : tags) {
    if (tag.state != catalog::ReviewState::rejected) names.push_back(tag.name);
  }
  if (!names.empty()) append_text(line, boost::join(names, " "));
  return line + '\n';
}

}  // namespace

void write_rows_csv(catalog::Reader& rows, const Sink& sink, char separator) {
  std::string out;
  std::vector<ColumnWalk> columns;
  for (const auto schema = rows.schema(); const auto& field : schema->fields()) {
    append_text(out, field->name());
    out += separator;
    columns.push_back({catalog::format_of(*field)});
  }
  out.back() = '\n';
  const auto cursor = rows.cursor();
  while (const auto batch = cursor->next()) {
    for (int index = 0; ColumnWalk& column : columns)
      column.start(*batch->rows->column_data(index++));
    for (std::int64_t row = 0; row < batch->rows->num_rows(); ++row) {
      for (ColumnWalk& column : columns) {
        column.append(out, row);
        out += separator;
      }
      out.back() = '\n';
      if (out.size() < piece_bytes) continue;
      sink(out);
      out.clear();
    }
  }
  sink(out);
}

void write_profile_csv(const catalog::TaggedProfile& tagged, std::span<const ViewField> fields,
                       const Sink& sink) {
  sink(
      "field,type,rows,nulls,distinct,distinct_is_exact,selectivity,min,max,sum,mean,stddev,"
      "tags\n");
  const auto& all = tagged.profile.columns;
  for (const auto& [name, field] : fields) {
    const auto found = std::ranges::find(all, name, &catalog::ColumnProfile::name);
    if (found == all.end()) throw catalog::Conflict("the profile has no column " + name);
    sink(
        profile_line(field.name, *found, tagged.tags.at(found - all.begin()), tagged.profile.rows));
  }
}

}  // namespace dovetail::joins
