#include "catalog/sources/input/text.h"

#include <arrow/io/interfaces.h>
#include <utility>
#include "catalog/sources/arrow_result.h"

namespace dovetail::catalog {

Text::Text(const Input& input)
    : file_(input.is_remote ? nullptr : input.file), file_bytes_(input.bytes) {
  if (!file_) stream_ = input.stream();
}

std::size_t Text::read(std::uint64_t offset, std::span<char> out) {
  if (!file_) return window(offset, out.size()).copy(out.data(), out.size());
  const std::size_t size = at_most(offset, out.size());
  const std::int64_t got = checked(file_->ReadAt(
      static_cast<std::int64_t>(offset), static_cast<std::int64_t>(size), true, out.data()));
  if (std::cmp_less(got, size)) throw Failure("it became shorter while it was read");
  return size;
}

std::size_t Text::at_most(std::uint64_t offset, std::size_t count) {
  return std::min(
      count, file_ ? file_bytes_ - std::min(offset, file_bytes_) : window(offset, count).size());
}

std::string_view Text::window(std::uint64_t offset, std::size_t count) {
  while (stream_ && window_offset_ + window_.size() < offset + count) {
    const std::size_t passed = std::min(offset - window_offset_, window_.size());
    window_.erase(0, passed);
    window_offset_ += passed;
    const std::string_view piece = stream_();
    window_ += piece;
    if (piece.empty()) stream_ = nullptr;
  }
  return std::string_view(window_).substr(std::min(offset - window_offset_, window_.size()));
}

std::string top_of(const Input& input, std::size_t count) {
  std::string top(input.file ? std::min(count, input.bytes) : count, '\0');
  top.resize(Text(input).read(0, top));
  return top;
}

}  // namespace dovetail::catalog
