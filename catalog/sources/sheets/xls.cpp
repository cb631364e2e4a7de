#include <map>
#include "catalog/model/failure.h"
#include "catalog/sources/sheets/workbook.h"
#include "catalog/sources/sheets/xls_records.h"
#include "catalog/sources/sheets/xls_sheet.h"
#include "catalog/values/text.h"

namespace dovetail::catalog::sheets {
namespace {

constexpr std::uint64_t most_bytes = 256 << 20;
constexpr std::size_t most_sheets = 5000;

std::string workbook_stream(const Input& input) {
  const std::string file =
      read_all(input.stream(), most_bytes,
               "it is larger than the limit of 256 MiB for xls; save it as xlsx");
  for (const char* name : {"Workbook", "Book"}) {
    if (auto stream = stream_in(file, name)) return *std::move(stream);
  }
  throw Failure(stream_in(file, "EncryptedPackage") ? "it is protected by a password"
                                                    : "it is no workbook, whatever its name says");
}

std::string encoding_of(std::uint16_t code_page) {
  if (code_page == 10'000 || code_page == 32'768) return "MACINTOSH";
  return code_page == 367 || code_page == 1200 || code_page == 32'769
             ? "CP1252"
             : "CP" + std::to_string(code_page);
}

// A workbook of Excel 5 to 2003, held in memory.
class Xls final : public Workbook {
 public:
  explicit Xls(const Input& input) : book_{workbook_stream(input)} {
    XlsRecords first(book_.stream, 0, "");
    if (first.next() != RecordType::bof) fail_as_damaged();
    if (first.take<std::uint16_t>() < 0x600) book_.encoding = "CP1252";
    read_globals();
    book_.context.shared_string = [this](std::size_t index) { return strings_[index]; };
  }

  NextRow rows(const Sheet& sheet, SheetNotes& notes) override {
    return rows_of_records(book_, number_in(sheet.place), notes);
  }

 private:
  void read_globals() {
    using enum RecordType;
    std::map<int, NumberStyle> own_styles;
    std::vector<int> formats;
    XlsRecords records(book_.stream, 0, book_.encoding);
    for (RecordType type = records.next(); type != eof; type = records.next()) {
      if (type == file_pass) throw Failure("it is protected by a password");
      if (type == date_1904) book_.context.counts_from_1904 = records.take<std::uint16_t>() != 0;
      if (type == xf) formats.push_back(number_at<std::uint16_t>(records.rest(), 2));
      if (type == bound_sheet) read_sheet(records);
      if (type == sst) read_strings(records);
      if (type == format) {
        const int id = records.take<std::uint16_t>();
        own_styles[id] =
            NumberStyle::of(book_.encoding.empty() ? records.take_text<std::uint16_t>()
                                                   : records.take_text<std::uint8_t>());
      }
      if (type == code_page && !book_.encoding.empty()) {
        book_.encoding = encoding_of(records.take<std::uint16_t>());
        records.set_encoding(book_.encoding);
      }
    }
    for (const int id : formats)
      book_.context.styles.push_back(own_styles.contains(id) ? own_styles[id]
                                                             : NumberStyle::built_in(id));
  }

  void read_sheet(XlsRecords& records) {
    const auto offset = records.take<std::uint32_t>();
    const bool is_hidden = (records.take<std::uint8_t>() & 3) != 0;
    if (records.take<std::uint8_t>() != 0) return;  // A chart, or macros.
    if (sheets.size() == most_sheets) throw Failure("it has more than the limit of 5,000 sheets");
    sheets.emplace_back(records.take_text<std::uint8_t>(), is_hidden, std::to_string(offset));
  }

  // Some writers get the counts wrong.
  void read_strings(XlsRecords& records) {
    records.skip(8);
    while (records.has_more()) strings_.add(records.take_text<std::uint16_t>());
  }

  XlsBook book_;
  SharedStrings strings_;
};

}  // namespace

std::unique_ptr<Workbook> open_xls(const Input& input) { return std::make_unique<Xls>(input); }

}  // namespace dovetail::catalog::sheets
