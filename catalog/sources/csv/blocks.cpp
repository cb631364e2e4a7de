#include "catalog/sources/csv/blocks.h"

#include <arrow/io/interfaces.h>
#include <algorithm>
#include "catalog/model/failure.h"

namespace dovetail::catalog::csv {
namespace {

// Finding each one costs a read of `max_record_bytes`.
constexpr int max_quotes_never_closed = 16;
constexpr std::size_t footer_bytes = 8 << 10;

}  // namespace

std::size_t Record::filled_size() const {
  std::size_t size = size_;
  while (size > 0 && (*this)[size - 1].find_first_not_of(" \t\r\n") == std::string_view::npos)
    --size;
  return size;
}

bool BlockCutter::fill(Block& block) {
  if (!text_.has_more(place_.offset, 0)) return false;
  block.start_ = place_;
  block.size_ = 0;
  block.rejection_.reset();
  for (std::size_t wanted = block_bytes_;; wanted = std::min(2 * wanted, max_record_bytes)) {
    const std::string_view text = read(block, wanted);
    const Marked marked = mark_records(text, syntax_, block.marks_);
    if (marked.size > 0) {
      block.size_ = marked.size;
      block.marked_ = marked;
      block.is_last_ &= marked.size == text.size();
      place_ = {place_.offset + marked.size, place_.line + marked.lines};
      return true;
    }
    if (marked.open_quote) {
      give_up_line(block, text, *marked.open_quote);
      return true;
    }
    if (wanted < max_record_bytes && !block.is_last_) continue;
    const std::string line = "line " + std::to_string(place_.line);
    if (!text.contains(syntax_.newline))
      throw Failure(line + " is longer than the limit of 32 MiB");
    if (++quotes_never_closed_ > max_quotes_never_closed) {
      throw Failure(line + " and many before it open a quote that is never closed");
    }
    give_up_line(block, text, 0);
    return true;
  }
}

std::string_view BlockCutter::read(Block& block, std::size_t wanted) {
  // The last block takes in a short rest, so that a footer comes whole and with rows above it.
  const std::size_t rest = std::min(wanted, footer_bytes);
  block.is_last_ = !text_.has_more(place_.offset, wanted + rest);
  if (block.is_last_) wanted += rest;
  block.bytes_.resize(
      std::max(block.bytes_.size(), text_.at_most(place_.offset, wanted) + 1 + block_padding));
  char* bytes = block.bytes_.data();
  std::size_t size = block.read_bytes_ =
      text_.read(place_.offset, {bytes, text_.at_most(place_.offset, wanted)});
  ends_in_line_end_ = bytes[size - 1] == syntax_.newline;
  if (block.is_last_ && !ends_in_line_end_) bytes[size++] = syntax_.newline;
  return {bytes, size};
}

void BlockCutter::give_up_line(Block& block, std::string_view text, std::size_t open_quote) {
  block.rejection_ = {place_.line, "a quote is opened and not closed"};
  text = text.substr(0, text.find(syntax_.newline, open_quote) + 1);
  place_ = {place_.offset + text.size(), place_.line + std::ranges::count(text, syntax_.newline)};
}

}  // namespace dovetail::catalog::csv
