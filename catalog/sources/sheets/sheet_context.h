#pragma once

#include <functional>
#include <string>
#include <vector>
#include "catalog/sources/sheets/cell_format.h"

namespace dovetail::catalog::sheets {

// The texts that the cells of a workbook refer to by number.
class SharedStrings {
 public:
  // Throws Failure above 512 MiB.
  void add(std::string_view text);
  // Throws Failure if there is no such text.
  std::string_view operator[](std::size_t index) const;

 private:
  std::string bytes_;
  std::vector<std::uint32_t> ends_;
};

// What it takes to make sense of cells.
struct SheetContext {
  std::function<std::string_view(std::size_t)> shared_string;
  std::vector<NumberStyle> styles;
  bool counts_from_1904 = false;

  [[nodiscard]] NumberStyle style(std::size_t index) const {
    return index < styles.size() ? styles[index] : NumberStyle();
  }
};

}  // namespace dovetail::catalog::sheets
