#include "catalog/sources/sheets/xls_records.h"

#include "catalog/sources/input/encoding.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog::sheets {

RecordType XlsRecords::read_head() {
  const auto type = number_at<RecordType>(stream_, next_);
  const auto size = number_at<std::uint16_t>(stream_, next_ + 2);
  rest_ = stream_.substr(next_ + 4, size);
  next_ += 4 + size;
  return type;
}

RecordType XlsRecords::next() {
  offset_ = next_;
  return read_head();
}

bool XlsRecords::has_more() const {
  return !rest_.empty() || number_at<RecordType>(stream_, next_) == RecordType::continued;
}

void XlsRecords::go_on() {
  while (rest_.empty()) {
    if (read_head() != RecordType::continued) fail_as_damaged();
  }
}

void XlsRecords::skip(std::size_t bytes) {
  while (bytes > 0) {
    go_on();
    const std::size_t step = std::min(bytes, rest_.size());
    rest_.remove_prefix(step);
    bytes -= step;
  }
}

std::string XlsRecords::text_of(std::size_t length) {
  if (!encoding_.empty()) {
    std::string bytes;
    while (bytes.size() < length) bytes += take<char>();
    return is_ascii(bytes) ? bytes : recoded(bytes, encoding_);
  }
  if (length == 0 && !has_more()) return "";
  constexpr unsigned is_wide = 1;
  constexpr unsigned has_reading_aid = 4;
  constexpr unsigned has_runs = 8;
  auto flags = take<std::uint8_t>();
  std::size_t extra = (flags & has_runs) != 0 ? 4UL * take<std::uint16_t>() : 0;
  if ((flags & has_reading_aid) != 0) extra += take<std::uint32_t>();
  std::u16string units;
  while (units.size() < length) {
    // Where it is continued, it says anew how wide its characters are.
    if (rest_.empty()) {
      flags = take<std::uint8_t>();
      continue;
    }
    units += (flags & is_wide) != 0 ? take<char16_t>() : take<std::uint8_t>();
  }
  skip(extra);
  return utf8_of(std::move(units));
}

}  // namespace dovetail::catalog::sheets
