#pragma once

#include "catalog/sources/input/input.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

// Row groups are read in parallel, a page at a time. Text with few values comes
// dictionary-encoded. Throws Failure.
std::unique_ptr<Reader> open_parquet(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog
