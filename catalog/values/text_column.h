#pragma once

#include <arrow/type_fwd.h>
#include <memory>
#include <string>
#include <vector>
#include "catalog/values/cell.h"

namespace dovetail::catalog {

// Gathers the values of one column for a field of padded text, row by row.
class TextColumn {
 public:
  void clear();

  // Keeps a copy.
  void add(std::string_view text);

  // For text that lies in a padded buffer, which `finish` is then given. A column takes one kind.
  [[gnu::always_inline]] void add_within(const char* buffer, std::string_view text) {
    cells_.emplace_back().set_text(buffer, text.begin() - buffer, text.size());
  }

  // Adds nulls until it has so many rows.
  void pad_to(std::size_t rows) {
    while (cells_.size() < rows) {
      nulls_.push_back(cells_.size());
      cells_.emplace_back();
    }
  }

  [[nodiscard]] std::size_t size() const { return cells_.size(); }

  // Valid until it is cleared.
  std::shared_ptr<arrow::ArrayData> finish(std::string_view buffer = {});

 private:
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> nulls_;
  std::vector<std::uint64_t> validity_;
  std::string text_;
};

}  // namespace dovetail::catalog
