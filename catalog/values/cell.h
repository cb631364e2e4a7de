#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include "catalog/values/scalar.h"

namespace dovetail::catalog {

static_assert(std::endian::native == std::endian::little);

// Hot loops read whole words, so this many bytes after a cell's text must be readable.
constexpr std::size_t text_padding = 32;

template <class Word = std::uint64_t>
Word load(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// One value in 16 bytes: a 128-bit number, or text laid out as in Arrow's `utf8_view`. Text of up
// to 12 bytes lies in the cell itself, so equal cells are equal values; longer text lies at an
// offset in a buffer.
struct Cell {
  static constexpr std::uint32_t inline_bytes = 12;

  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Cell&) const = default;

  template <std::integral Number>
  static Cell of_number(Number number) {
    const auto sign = std::is_signed_v<Number> ? static_cast<std::int64_t>(number) >> 63 : 0;
    return {static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(sign)};
  }

  // The text must be padded.
  static Cell of_text(const char* buffer, std::uint32_t offset, std::uint32_t size) {
    Cell cell;
    cell.set_text(buffer, offset, size);
    return cell;
  }

  // This runs for every field of a file, so it has no branch.
  [[gnu::always_inline]] void set_text(const char* buffer, std::uint32_t offset,
                                       std::uint32_t size) {
    using Quarters = std::uint32_t __attribute__((vector_size(16)));
    static constexpr auto masks = [] {
      std::array<UInt128, inline_bytes + 2> table{};
      for (unsigned bytes = 0; bytes < table.size(); ++bytes) {
        table[bytes] = ((UInt128{1} << (8 * (bytes <= inline_bytes ? bytes : 4))) - 1) << 32;
      }
      return table;
    }();
    const auto mask = std::bit_cast<Quarters>(masks[std::min(size, inline_bytes + 1)]);
    const Quarters text =
        __builtin_shufflevector(load<Quarters>(buffer + offset), Quarters{}, 4, 0, 1, 2) & mask;
    auto* bytes = reinterpret_cast<char*>(this);
    std::memcpy(bytes, &text, sizeof text);
    // The offset of short text goes where the size then overwrites it.
    std::memcpy(bytes + std::size_t{12} * static_cast<std::size_t>(size > inline_bytes), &offset,
                sizeof offset);
    std::memcpy(bytes, &size, sizeof size);
  }

  [[nodiscard]] Int128 number() const { return std::bit_cast<Int128>(*this); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(low); }

  // For text that does not fit in the cell.
  [[nodiscard]] std::uint32_t text_offset() const { return high >> 32; }
  void move_text_to(std::uint64_t offset) { high = offset << 32; }

  // May point into this cell.
  [[nodiscard]] std::string_view text(const char* buffer) const {
    const char* own = reinterpret_cast<const char*>(this) + 4;
    return {size() > inline_bytes ? buffer + text_offset() : own, size()};
  }
};

// How many cells after the last one make its padding.
constexpr std::size_t padding_cells = text_padding / sizeof(Cell);

// Non-null values of one column. The cells and their buffer are both padded.
struct Cells {
  std::span<const Cell> cells;
  const char* buffer = nullptr;
  bool ascii = false;  // Known to hold only ASCII.

  [[nodiscard]] std::size_t size() const { return cells.size(); }
  [[nodiscard]] std::string_view text(std::size_t index) const { return cells[index].text(buffer); }
  [[nodiscard]] Cells part(std::size_t first, std::size_t count = std::dynamic_extent) const {
    return {cells.subspan(first, std::min(count, size() - first)), buffer, ascii};
  }
};

// What the cells of a column mean.
struct CellFormat {
  enum class Layout : std::uint8_t {
    untyped,  // Text, whose type the values decide.
    bytes,    // Text, JSON or binary.
    digits,   // A number, to be multiplied by `factor` and divided by 10^scale.
    real,     // The bits of a double.
  };

  Layout layout = Layout::untyped;
  Spelling spelling;
  std::uint8_t scale = 0;
  std::int64_t factor = 1;
  bool in_place = false;               // Its arrays are padded cells already.
  std::optional<ColumnType> declared;  // Of an untyped column, by its database.

  [[nodiscard]] bool is_text() const { return layout <= Layout::bytes; }

  // Of a cell of digits.
  [[nodiscard]] Kind kind() const;

  [[nodiscard]] Scalar meaning(const Cell& cell, const char* buffer) const;
  [[nodiscard]] Value spelled(const Cell& cell, const char* buffer) const;
};

}  // namespace dovetail::catalog
