#pragma once

#include "catalog/sources/input/input.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

// Throws Failure.
std::unique_ptr<Reader> open_orc(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog
