#include "joins/export/workbook.h"

#include <arrow/type.h>
#include <zip.h>
#include <algorithm>
#include <boost/scope/defer.hpp>
#include <format>
#include <fstream>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/query/value_rows.h"
#include "catalog/values/parse.h"
#include "catalog/values/utf8.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnType;

constexpr const char* sheet_part = "xl/worksheets/sheet1.xml";

// All of a workbook but its sheet. The styles 1 and 2 are a date and a timestamp.
constexpr std::array<std::pair<const char*, std::string_view>, 5> fixed_parts{{
    {"[Content_Types].xml",
     R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"/>
</Types>)"},
    {"_rels/.rels",
     R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="book" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
</Relationships>)"},
    {"xl/_rels/workbook.xml.rels",
     R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="sheet" Target="worksheets/sheet1.xml"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>
<Relationship Id="styles" Target="styles.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles"/>
</Relationships>)"},
    {"xl/workbook.xml",
     R"(<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"
 xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<sheets><sheet name="Rows" sheetId="1" r:id="sheet"/></sheets></workbook>)"},
    {"xl/styles.xml",
     R"(<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf/><xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="165" applyNumberFormat="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)"},
}};

void check_fits(bool fits) {
  if (!fits)
    throw catalog::Conflict(
        "a sheet holds up to 1,048,575 rows, 16,384 columns and 32,767 characters in a cell; "
        "export it as CSV or Parquet");
}

// A sheet spells what XML cannot hold as _x0001_.
void append_text(std::string& out, std::string_view text) {
  check_fits(text.size() <= INT16_MAX || catalog::count_characters(text) <= INT16_MAX);
  out += R"(<c t="inlineStr"><is><t xml:space="preserve">)";
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const bool is_like_escape = text.starts_with("_x") && text.size() > 6 && text[6] == '_';
    if (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) {
      out += text[2] == '\xBE' ? "_xFFFE_" : "_xFFFF_";
      text.remove_prefix(2);
    } else if (is_like_escape || (byte < ' ' && byte != '\n' && byte != '\t')) {
      out += std::format("_x{:04X}_", byte);
    } else if (byte == '<' || byte == '>' || byte == '&') {
      out += std::format("&#{};", byte);
    } else {
      out += text[0];
    }
  }
  out += "</t></is></c>";
}

// A spreadsheet keeps 15 digits, and its dates begin in March 1900. Whatever is beyond that is
// text.
void append_cell(std::string& out, const std::string& text, ColumnType type) {
  const catalog::Scalar value = is_textual(type) ? catalog::Scalar() : catalog::parse_value(text);
  const double day = 25'569 + static_cast<double>(value.digits) / catalog::nanos_per_day;
  if (type == ColumnType::boolean) {
    out += std::format(R"(<c t="b"><v>{:d}</v></c>)", text == "true");
  } else if (value.kind == catalog::Kind::real ||
             (value.is_exact_number() &&
              (type == ColumnType::float_ || std::ranges::count_if(text, isdigit) <= 15))) {
    out.append("<c><v>").append(text).append("</v></c>");
  } else if (value.is_temporal() && type != ColumnType::time && day >= 61) {
    out += std::format(R"(<c s="{}"><v>{}</v></c>)", type == ColumnType::date ? 1 : 2, day);
  } else {
    append_text(out, text);
  }
}

void write_sheet(catalog::Reader& rows, std::span<const catalog::SqlType> types,
                 const std::string& file) {
  check_fits(types.size() <= 1 << 14);
  std::ofstream out(file, std::ios::binary);
  out << R"(<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">)"
      << R"(<sheetFormatPr defaultColWidth="19" defaultRowHeight="15"/><sheetData><row>)";
  std::string line;
  for (const auto schema = rows.schema(); const auto& field : schema->fields())
    append_text(line, field->name());
  out << line << "</row>";
  std::size_t count = 1;
  visit_typed_rows(rows, types, [&](const catalog::ValueRow& row) {
    check_fits(++count <= 1 << 20);
    line = "<row>";
    for (const auto [value, type] : std::views::zip(row, types))
      value ? append_cell(line, *value, type.type) : void(line += "<c/>");
    out << line << "</row>";
  });
  if (!(out << "</sheetData></worksheet>" << std::flush))
    throw catalog::Failure("the workbook cannot be written");
}

}  // namespace

void write_workbook(catalog::Reader& rows, std::span<const catalog::SqlType> types,
                    const std::filesystem::path& file) {
  const std::string sheet = file.string() + ".xml";
  const boost::scope::defer_guard remove_sheet([&] { std::remove(sheet.c_str()); });
  write_sheet(rows, types, sheet);
  std::unique_ptr<zip_t, decltype(&zip_discard)> book(
      zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  const auto check = [](bool is_done) {
    if (!is_done) throw catalog::Failure("the workbook cannot be written");
  };
  const auto add = [&](const char* name, zip_source_t* content) {
    const zip_int64_t index = zip_file_add(book.get(), name, content, 0);
    check(index >= 0 && zip_set_file_compression(book.get(), index, ZIP_CM_DEFLATE, 1) == 0);
  };
  check(book != nullptr);
  for (const auto& [name, xml] : fixed_parts)
    add(name, zip_source_buffer(book.get(), xml.data(), xml.size(), 0));
  add(sheet_part, zip_source_file(book.get(), sheet.c_str(), 0, ZIP_LENGTH_TO_END));
  check(zip_close(book.get()) == 0);
  std::ignore = book.release();
}

}  // namespace dovetail::joins
