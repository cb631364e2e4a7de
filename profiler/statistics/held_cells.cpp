#include "profiler/statistics/held_cells.h"

#include "catalog/values/keys.h"
#include "profiler/statistics/text_tally.h"

namespace dovetail::profiler {
namespace {

using catalog::text_padding;

constexpr std::size_t trailer_bytes = sizeof(Abridgement::key) + sizeof(Abridgement::length);

template <class Number>
void append_bytes(std::string& out, Number number) {
  out.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace

catalog::Cell TextStore::copy(std::string_view text) {
  const std::size_t offset = bytes_.empty() ? 0 : bytes_.size() - text_padding;
  bytes_.resize(offset + text.size() + text_padding);
  std::ranges::copy(text, &bytes_[offset]);
  return catalog::Cell::of_text(bytes_.data(), offset, text.size());
}

void TextStore::keep_only(std::span<catalog::Cell> cells) {
  std::uint64_t offset = 0;
  for (catalog::Cell& cell : cells) {
    if (cell.size() <= catalog::Cell::inline_bytes) continue;
    std::memmove(&bytes_[offset], cell.text(buffer()).begin(), cell.size());
    cell.move_text_to(offset);
    offset += cell.size();
  }
  bytes_.resize(offset + text_padding);
}

std::string_view Abridgement::write(std::string_view text, std::size_t held_bytes,
                                    catalog::ColumnType type, std::string& scratch) {
  scratch = text.substr(0, held_bytes);
  append_bytes(scratch, catalog::bytes_key(text));
  append_bytes(scratch, static_cast<std::uint32_t>(length_of(text, type)));
  return scratch;
}

Abridgement Abridgement::read(std::string_view written) {
  const char* trailer = written.end() - trailer_bytes;
  return {.start = {written.begin(), trailer},
          .key = catalog::load(trailer),
          .length = catalog::load<std::uint32_t>(trailer + sizeof key)};
}

}  // namespace dovetail::profiler
