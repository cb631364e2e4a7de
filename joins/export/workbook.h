#pragma once

#include <filesystem>
#include <span>
#include "catalog/query/table.h"

namespace dovetail::joins {

// Writes one sheet, in which text is never a formula. Throws Conflict for more than a sheet can
// hold.
void write_workbook(catalog::Reader& rows, std::span<const catalog::SqlType> types,
                    const std::filesystem::path& file);

}  // namespace dovetail::joins
