#pragma once

#include "catalog/sources/connector.h"
#include "catalog/sources/input/input.h"

namespace dovetail::catalog {

// For xlsx and xls, told apart by their content. Both throw Failure.
std::vector<Content> list_sheets(const Input& input,
                                 const ReadOptions& options);  // Less the empty ones.
std::unique_ptr<Reader> open_sheet(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog
