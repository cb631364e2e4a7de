#pragma once

#include "catalog/sources/connector.h"
#include "catalog/sources/input/input.h"

namespace dovetail::catalog {

// For JSON documents and JSON Lines alike. Columns are untyped, and a record that is not JSON is
// rejected. Both throw Failure.
std::vector<Content> json_tables(const Input& input, const ReadOptions& options);
std::unique_ptr<Reader> open_json(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog
