#pragma once

// The SIMD passes over delimited text. Each picks its instruction set at run time.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace dovetail::catalog::csv {

// These passes read and write up to this many bytes past the end of a text.
constexpr std::size_t block_padding = 64;

struct Syntax {
  char delimiter = ',';
  char quote = '"';
  char newline = '\n';  // A carriage return before a line feed belongs to the line's end.
};

// A bit for each of 64 bytes.
struct Marks {
  std::uint64_t field_ends = 0;   // Delimiters and line ends outside quotes.
  std::uint64_t record_ends = 0;  // The line ends among them.
  std::uint64_t escapes = 0;      // The second of each doubled quote.
};

struct Marked {
  std::size_t size = 0;       // Of the whole records at the front of the text.
  std::uint64_t lines = 0;    // In those records.
  bool stray_quotes = false;  // A quote is inside a field, or text follows it.
  // Where a field begins whose quote was left open: it runs over a line end, and the quote that
  // seems to close it is followed by more text. Marking stops there.
  std::optional<std::size_t> open_quote;
};

// Marks a text that begins with a record. A quote opens a field only at its start; elsewhere it is
// an ordinary character.
Marked mark_records(std::string_view text, const Syntax& syntax, std::vector<Marks>& marks);

// The fields of whole records. Field `i` lies between the separators at `bounds[i]` and
// `bounds[i + 1]`, and record `r` has the fields from `records[r]` up to `records[r + 1]`.
struct Fields {
  const char* text = nullptr;  // With each doubled quote made single.
  std::span<const std::uint32_t> bounds;
  std::span<const std::uint32_t> records;
};

// Room that is not cleared, so that only the part which is used takes memory.
template <class T>
class Scratch {
 public:
  T* room_for(std::size_t count) {
    if (size_ < count + block_padding) {
      size_ = count + count / 8 + block_padding;
      items_ = std::make_unique_for_overwrite<T[]>(size_);
    }
    return items_.get();
  }

 private:
  std::unique_ptr<T[]> items_;
  std::size_t size_ = 0;
};

// Holds what Fields point to.
struct FieldBuffers {
  Scratch<std::uint32_t> bounds;
  Scratch<std::uint32_t> records;
  Scratch<std::uint32_t> escapes;
  Scratch<char> unescaped;
};

// `text` is the whole records that `mark_records` found.
Fields find_fields(std::string_view text, std::span<Marks> marks, FieldBuffers& buffers);

}  // namespace dovetail::catalog::csv
