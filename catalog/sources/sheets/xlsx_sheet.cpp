#include "catalog/sources/sheets/xlsx_sheet.h"

#include <re2/re2.h>
#include <deque>
#include "catalog/model/cell_range.h"
#include "catalog/model/failure.h"
#include "catalog/sources/input/text.h"
#include "catalog/sources/sheets/xml.h"
#include "catalog/values/text.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog::sheets {
namespace {

constexpr std::size_t last_column = 16'384;
constexpr std::uint64_t last_row = 16 << 20;  // Some programs write more than Excel's million.

// `_x000D_` stands for a unit of UTF-16, such as one that XML cannot hold.
void unescape(std::string& text) {
  if (!text.contains("_x")) return;
  static const RE2 escape("_x([[:xdigit:]]{4})_");
  std::string result;
  std::u16string units;
  for (std::string_view rest = text; !rest.empty();) {
    for (std::uint16_t unit = 0; RE2::Consume(&rest, escape, RE2::Hex(&unit));)
      units.push_back(unit);
    result += utf8_of(std::exchange(units, {}));
    const std::string_view plain = rest.substr(0, rest.find('_', 1));
    result += plain;
    rest.remove_prefix(plain.size());
  }
  text = std::move(result);
}

// Gathers the runs of a text, without the reading aids of Japanese.
class TextHandler : public XmlHandler {
 protected:
  using XmlHandler::XmlHandler;

  void on_start(std::string_view name, Attributes /*attributes*/) override {
    in_reading_aid_ |= name == "rPh";
    if (name == "t" && !in_reading_aid_) text_ = &value_;
  }

  void on_end(std::string_view name) override {
    in_reading_aid_ &= name != "rPh";
    text_ = nullptr;
  }

  std::string value_;

 private:
  bool in_reading_aid_ = false;
};

class StringsHandler final : public TextHandler {
 public:
  explicit StringsHandler(Stream xml) : TextHandler(std::move(xml)) {}

  SharedStrings strings;

 protected:
  void on_end(std::string_view name) override {
    TextHandler::on_end(name);
    if (name != "si") return;
    unescape(value_);
    strings.add(value_);
    value_.clear();
  }
};

class SheetHandler final : public TextHandler {
 public:
  SheetHandler(Stream xml, const SheetContext& context, SheetNotes& notes)
      : TextHandler(std::move(xml)), context_(context), notes_(notes) {}

  bool next(SheetRow& row) {
    while (rows_.empty() && parse_more()) {
    }
    if (rows_.empty()) return false;
    row = std::move(rows_.front().row);
    // Gaps are filled only now, since a few bytes may ask for thousands of cells.
    row.cells.resize(rows_.front().cells.back().first);
    for (auto& [column, text] : rows_.front().cells) row.cells[column - 1] = std::move(text);
    rows_.pop_front();
    return true;
  }

 protected:
  void on_start(std::string_view name, Attributes attributes) override {
    if (name == "c") return start_cell(attributes);
    if (name == "v") {
      text_ = &value_;
    } else if (name == "f") {
      has_formula_ = true;
      text_ = &formula_;
    } else if (name == "row") {
      number_ = std::max(number_ + 1, number_in(attributes["r"]));
      if (number_ > last_row)
        throw Failure("it is damaged: a row lies beyond the end of its sheet");
      column_ = 0;
    } else if (name == "mergeCell") {
      static const RE2 rows(R"([A-Z]+(\d+):[A-Z]+(\d+))");
      std::uint64_t first = 0;
      std::uint64_t last = 0;
      if (RE2::FullMatch(attributes["ref"], rows, &first, &last) && last > first)
        ++notes_.merged_rows;
    } else {
      TextHandler::on_start(name, attributes);
    }
  }

  void on_end(std::string_view name) override {
    TextHandler::on_end(name);
    if (name == "c") end_cell();
    if (name != "row") return;
    row_.row.number = number_;
    const std::size_t width = row_.cells.size();
    if (width > 0) rows_.push_back(std::move(row_));
    row_ = {};
    row_.cells.reserve(width);
    row_bytes_ = 0;
  }

 private:
  struct SparseRow {
    SheetRow row;
    std::vector<std::pair<std::size_t, std::string>> cells;  // With their columns, in order.
  };

  void start_cell(Attributes attributes) {
    column_ = std::max(column_ + 1, column_number(attributes["r"]));
    if (column_ > last_column)
      throw Failure("it is damaged: a cell lies beyond the end of its row");
    type_ = attributes["t"];
    style_ = number_in(attributes["s"]);
    has_formula_ = false;
    value_.clear();
    formula_.clear();
  }

  void end_cell() {
    if (has_formula_ && value_.empty() && type_ != "str") ++notes_.formulas_without_value;
    if (row_.row.sum_column == 0 && has_formula_ && sums_its_column())
      row_.row.sum_column = column_;
    std::string text = value_.empty() ? "" : spelled();
    row_bytes_ += text.size();
    if (row_bytes_ > max_record_bytes) throw Failure("a row is longer than the limit of 32 MiB");
    if (!text.empty() && column_ > (row_.cells.empty() ? 0 : row_.cells.back().first))
      row_.cells.emplace_back(column_, std::move(text));
  }

  [[nodiscard]] bool sums_its_column() const {
    static const RE2 sum(R"(\+?(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?([A-Z]+)\$?\d+\))");
    std::string_view first;
    std::string_view last;
    return formula_.contains("SU") && RE2::FullMatch(formula_, sum, &first, &last) &&
           first == last && column_number(first) == column_;
  }

  std::string spelled() {
    if (type_ == "s") return std::string(context_.shared_string(number_in(value_)));
    if (type_ == "b") return value_ == "0" || value_ == "false" ? "false" : "true";
    if (type_ == "e") {
      ++notes_.errors;
      return "";
    }
    if (type_.empty() || type_ == "n")
      return spell_cell(value_, context_.style(style_), context_.counts_from_1904);
    unescape(value_);
    return value_;
  }

  const SheetContext& context_;
  SheetNotes& notes_;
  std::deque<SparseRow> rows_;
  SparseRow row_;
  std::size_t row_bytes_ = 0;
  std::uint64_t number_ = 0;
  std::size_t column_ = 0;
  std::string type_;
  std::size_t style_ = 0;
  bool has_formula_ = false;
  std::string formula_;
};

}  // namespace

SharedStrings strings_of_xml(Stream xml) {
  StringsHandler handler(std::move(xml));
  while (handler.parse_more()) {
  }
  return std::move(handler.strings);
}

NextRow rows_of_xml(Stream xml, const SheetContext& context, SheetNotes& notes) {
  return [handler = std::make_unique<SheetHandler>(std::move(xml), context, notes)](SheetRow& row) {
    return handler->next(row);
  };
}

}  // namespace dovetail::catalog::sheets
