#pragma once

#include "catalog/sources/sheets/sheet_context.h"
#include "catalog/sources/sheets/workbook.h"

namespace dovetail::catalog::sheets {

// What the sheets of an xls file share.
struct XlsBook {
  std::string stream;
  std::string encoding;  // As XlsRecords takes it.
  SheetContext context;
};

// Of the sheet whose records begin at `offset`. The book and the notes must outlive the result.
NextRow rows_of_records(const XlsBook& book, std::size_t offset, SheetNotes& notes);

}  // namespace dovetail::catalog::sheets
