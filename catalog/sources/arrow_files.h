#pragma once

#include "catalog/sources/input/input.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

// Both throw Failure.
std::unique_ptr<Reader> open_arrow_ipc(const Input& input,
                                       const ReadOptions& options);  // A file or a stream.
std::unique_ptr<Reader> open_orc(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog
