#pragma once

#include "catalog/sources/sheets/sheet_context.h"
#include "catalog/sources/sheets/workbook.h"

namespace dovetail::catalog::sheets {

SharedStrings strings_of_xml(Stream xml);

// The context and the notes must outlive the result.
NextRow rows_of_xml(Stream xml, const SheetContext& context, SheetNotes& notes);

}  // namespace dovetail::catalog::sheets
