#pragma once

#include <vector>
#include "catalog/sources/input/input.h"

namespace dovetail::catalog::sheets {

// A row that is not empty. Its cells are spelled plainly, from column A on.
struct SheetRow {
  std::uint64_t number = 0;  // From 1.
  std::vector<std::string> cells;
  std::size_t sum_column = 0;  // The first with a formula that adds up its own column, from 1.
};

// What a pass over a sheet has met.
struct SheetNotes {
  std::uint64_t errors = 0;
  std::uint64_t formulas_without_value = 0;
  std::uint64_t merged_rows = 0;  // Merged ranges that span several.
  std::uint64_t sums = 0;
  std::uint64_t cells_outside = 0;
  std::uint64_t columns_before = 0;  // The table's first.
  std::uint64_t subtotal_row = 0;    // The first, where there is one.
  std::uint64_t second_header_row = 0;
};

// False at the end. Throws Failure.
using NextRow = std::move_only_function<bool(SheetRow&)>;

// Several threads may each read a sheet.
class Workbook {
 public:
  struct Sheet {
    std::string name;
    bool is_hidden = false;
    std::string place;  // In the file.
  };

  virtual ~Workbook() = default;

  // Those that are grids of cells.
  std::vector<Sheet> sheets;

  // The workbook and the notes must outlive the result.
  virtual NextRow rows(const Sheet& sheet, SheetNotes& notes) = 0;

  virtual bool is_empty(const Sheet& sheet) {
    SheetNotes notes;
    SheetRow row;
    return !rows(sheet, notes)(row) && notes.errors + notes.formulas_without_value == 0;
  }
};

// Both throw Failure.
std::unique_ptr<Workbook> open_xlsx(const Input& input);
std::unique_ptr<Workbook> open_xls(const Input& input);

}  // namespace dovetail::catalog::sheets
