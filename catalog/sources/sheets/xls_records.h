#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include "catalog/sources/sheets/compound_file.h"

namespace dovetail::catalog::sheets {

// As [MS-XLS] names them.
enum class RecordType : std::uint16_t {
  formula = 0x06,
  eof = 0x0A,
  date_1904 = 0x22,
  file_pass = 0x2F,
  continued = 0x3C,
  code_page = 0x42,
  bound_sheet = 0x85,
  mul_rk = 0xBD,
  rich_label = 0xD6,
  xf = 0xE0,
  merge_cells = 0xE5,
  sst = 0xFC,
  label_sst = 0xFD,
  number = 0x203,
  label = 0x204,
  bool_err = 0x205,
  string = 0x207,
  array = 0x221,
  table = 0x236,
  rk = 0x27E,
  format = 0x41E,
  shared_formula = 0x4BC,
  bof = 0x809,
};

// Reads the records of a workbook's stream, each with those that continue it. Throws Failure past
// the end of either.
class XlsRecords {
 public:
  // Before Excel 97, text is in an `encoding`; it is empty for later files.
  XlsRecords(std::string_view stream, std::size_t offset, std::string encoding)
      : stream_(stream), next_(offset), encoding_(std::move(encoding)) {}

  RecordType next();
  void set_encoding(std::string encoding) { encoding_ = std::move(encoding); }
  [[nodiscard]] std::size_t offset() const { return offset_; }
  // What has not been taken, up to where it is continued.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool has_more() const;

  template <class Number>
  Number take() {
    go_on();
    const auto number = number_at<Number>(rest_, 0);
    rest_.remove_prefix(sizeof number);
    return number;
  }
  void skip(std::size_t bytes);
  // In UTF-8, without its formatting. Its length comes first, as a number of this type.
  template <class Length>
  std::string take_text() {
    return text_of(take<Length>());
  }

 private:
  RecordType read_head();
  void go_on();
  std::string text_of(std::size_t length);

  std::string_view stream_;
  std::size_t offset_ = 0;
  std::size_t next_;
  std::string_view rest_;
  std::string encoding_;
};

}  // namespace dovetail::catalog::sheets
