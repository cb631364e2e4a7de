#pragma once

#include "catalog/sources/sheets/cell_format.h"
#include "catalog/sources/sheets/workbook.h"

namespace dovetail::catalog::sheets {

// The texts that the cells of a workbook refer to by number.
class SharedStrings {
 public:
  SharedStrings() = default;

  // Throws Failure above 512 MiB.
  explicit SharedStrings(Stream xml);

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
};

// The context and the notes must outlive the result.
NextRow rows_of_xml(Stream xml, const SheetContext& context, SheetNotes& notes);

// 0 for what is no number.
std::size_t number_in(std::string_view digits);

}  // namespace dovetail::catalog::sheets
