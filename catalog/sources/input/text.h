#pragma once

#include <span>
#include "catalog/sources/input/input.h"

namespace dovetail::catalog {

// No row or record may be longer.
constexpr std::size_t max_record_bytes = std::size_t{32} << 20;

// Bytes that are read in blocks, each of which begins no earlier than the one before.
class Text {
 public:
  explicit Text(const Input& input);
  explicit Text(Stream stream) : stream_(std::move(stream)) {}

  // Fills `out` unless the text ends first, and returns how much it got. Throws Failure.
  std::size_t read(std::uint64_t offset, std::span<char> out);

  // `count`, or less if the text ends first.
  std::size_t at_most(std::uint64_t offset, std::size_t count);

  bool has_more(std::uint64_t offset, std::size_t count) {
    return at_most(offset, count + 1) > count;
  }

 private:
  std::string_view window(std::uint64_t offset, std::size_t count);

  File file_;
  std::uint64_t file_bytes_ = 0;
  Stream stream_;
  std::string window_;
  std::uint64_t window_offset_ = 0;
};

// The first `count` bytes, or all if there are fewer.
std::string top_of(const Input& input, std::size_t count);

}  // namespace dovetail::catalog
