#pragma once

#include <cstdint>
#include <string_view>
#include <vector>
#include "catalog/model/reading.h"
#include "catalog/sources/csv/marks.h"
#include "catalog/sources/input/text.h"

namespace dovetail::catalog::csv {

// A place in a file where a record begins.
struct Place {
  std::uint64_t offset = 0;
  std::uint64_t line = 1;
};

// Where the value of a field lies, without its quotes.
struct Extent {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;

  [[gnu::always_inline]] static Extent between(const char* text, std::uint32_t before,
                                               std::uint32_t after, char quote, bool ends_line) {
    const std::uint32_t first = before + 1;
    while (ends_line && after != first && text[after - 1] == '\r') --after;
    if (text[first] == quote) [[unlikely]] {
      std::uint32_t end = after;
      while (end - first > 2 && text[end - 1] == ' ') --end;
      if (end - first >= 2 && text[end - 1] == quote) return {first + 1, end - first - 2};
    }
    return {first, after - first};
  }
};

// The fields of one record, as they are written.
class Record {
 public:
  Record(const Fields& fields, std::size_t index, const Syntax& syntax)
      : text_(fields.text),
        bounds_(&fields.bounds[fields.records[index]]),
        size_(fields.records[index + 1] - fields.records[index]),
        quote_(syntax.quote) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  // Without its quotes.
  [[nodiscard]] std::string_view operator[](std::size_t field) const {
    const auto extent =
        Extent::between(text_, bounds_[field], bounds_[field + 1], quote_, field + 1 == size_);
    return {text_ + extent.offset, extent.size};
  }

  // From its first byte up to its line end.
  [[nodiscard]] std::string_view text() const {
    return {text_ + (bounds_[0] + 1U), text_ + bounds_[size_]};
  }

  // How many fields there are up to the last one that is not blank.
  [[nodiscard]] std::size_t filled_size() const;

 private:
  const char* text_;
  const std::uint32_t* bounds_;
  std::size_t size_;
  char quote_;
};

// Whole records from a file, and the buffers that they are read and split in.
class Block {
 public:
  [[nodiscard]] Place start() const { return start_; }
  [[nodiscard]] std::string_view text() const { return {bytes_.data(), size_}; }
  [[nodiscard]] const Marked& marked() const { return marked_; }

  // The file ends here without a line end, and the text was given one.
  [[nodiscard]] bool lacks_last_line_end() const { return size_ > read_bytes_; }

  // It holds the end of the file, and with it any footer.
  [[nodiscard]] bool is_last() const { return is_last_; }

  // Set instead of text where a quote is left open: then its line is given up.
  [[nodiscard]] const std::optional<Rejection>& rejection() const { return rejection_; }

  // Valid until the block is filled again.
  Fields split() { return find_fields(text(), marks_, buffers_); }

 private:
  friend class BlockCutter;

  Place start_;
  std::size_t size_ = 0;
  Marked marked_;
  std::size_t read_bytes_ = 0;
  bool is_last_ = false;
  std::optional<Rejection> rejection_;
  std::vector<char> bytes_;
  std::vector<Marks> marks_;
  FieldBuffers buffers_;
};

// Cuts a file into blocks at the ends of records. This is the part of reading that cannot run in
// parallel, since only what came before says whether a line end is inside quotes.
class BlockCutter {
 public:
  BlockCutter(Text text, const Syntax& syntax, Place start, std::size_t block_bytes)
      : text_(std::move(text)), syntax_(syntax), place_(start), block_bytes_(block_bytes) {}

  // False at the end of the file. Throws Failure for a record above `max_record_bytes`.
  bool fill(Block& block);

  [[nodiscard]] Place place() const { return place_; }

  // At the end of the file: whether more text there would leave the records so far as they are.
  [[nodiscard]] bool ended_cleanly() const {
    return ends_in_line_end_ && quotes_never_closed_ == 0;
  }

 private:
  std::string_view read(Block& block, std::size_t wanted);
  void give_up_line(Block& block, std::string_view text, std::size_t open_quote);

  Text text_;
  Syntax syntax_;
  Place place_;
  std::size_t block_bytes_;
  int quotes_never_closed_ = 0;
  bool ends_in_line_end_ = true;
};

}  // namespace dovetail::catalog::csv
