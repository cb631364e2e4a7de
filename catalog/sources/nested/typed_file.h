#pragma once

#include "catalog/sources/connector.h"
#include "catalog/sources/input/input.h"

namespace dovetail::catalog::nested {

// For files with a schema: their nested columns become subtables, as those of JSON do.

using OpenTyped = std::unique_ptr<Reader> (*)(const Input&, const ReadOptions&);

std::vector<Content> list_parts(OpenTyped open, const Input& input, const ReadOptions& options);
std::unique_ptr<Reader> open_part(OpenTyped open, const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog::nested
