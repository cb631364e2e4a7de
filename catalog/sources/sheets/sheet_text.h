#pragma once

#include "catalog/model/cell_range.h"
#include "catalog/model/overrides.h"
#include "catalog/sources/sheets/workbook.h"

namespace dovetail::catalog::sheets {

// The sheet's table as CSV, with a line for each row, so that one reader finds the header, the
// footer and the types of both. Without a range, the first rows say which columns are the table's.
// The notes must outlive the stream.
Stream text_of_sheet(NextRow next, std::optional<CellRange> range, SheetNotes& notes);

}  // namespace dovetail::catalog::sheets
