#include "catalog/values/text_column.h"

#include "catalog/model/failure.h"
#include "catalog/values/arrow_cells.h"

namespace dovetail::catalog {

void TextColumn::clear() {
  cells_.clear();
  nulls_.clear();
  text_.clear();
}

void TextColumn::add(std::string_view text) {
  if (text.size() <= Cell::inline_bytes) {
    std::array<char, sizeof(Cell)> padded{};
    text.copy(padded.data(), text.size());
    return cells_.emplace_back().set_text(padded.data(), 0, text.size());
  }
  const std::size_t offset = text_.size();
  if (offset + text.size() > INT32_MAX)
    throw Failure("a few rows of one column hold more than 2 GiB of text");
  text_.append(text).append(text_padding, '\0');
  cells_.emplace_back().set_text(text_.data(), offset, text.size());
  text_.resize(offset + text.size());
}

std::shared_ptr<arrow::ArrayData> TextColumn::finish(std::string_view buffer) {
  const std::size_t rows = cells_.size();
  cells_.resize(rows + padding_cells);
  validity_.assign(rows / 64 + 1, ~std::uint64_t{0});
  for (const std::uint32_t row : nulls_) validity_[row / 64] &= ~(std::uint64_t{1} << row % 64);
  const std::size_t size = text_.size();
  text_.append(text_padding, '\0');
  return padded_views(std::span(cells_).first(rows),
                      buffer.empty() ? std::string_view(text_).substr(0, size) : buffer,
                      validity_.data(), std::ssize(nulls_));
}

}  // namespace dovetail::catalog
