#pragma once

#include "catalog/sources/csv/header.h"

namespace dovetail::catalog::csv {

// Such as `Total`, `Grand total:` or `North Subtotal`.
bool is_total_label(std::string_view cell);

// How many of a table's last rows are notes or totals. `rows` are its last few, and its rows have
// `width` cells.
std::size_t count_footers(std::span<const Row> rows, std::size_t width);

}  // namespace dovetail::catalog::csv
