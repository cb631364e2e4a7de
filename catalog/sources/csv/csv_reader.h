#pragma once

#include <memory>
#include "catalog/sources/input/input.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

// Both find the dialect in the text, and differ only where it does not decide. Columns are untyped,
// and an empty field is null. A malformed row is rejected, and an empty one passed over. Throws
// Failure.
std::unique_ptr<Reader> open_csv(const Input& input, const ReadOptions& options);
std::unique_ptr<Reader> open_tsv(const Input& input, const ReadOptions& options);

// For a file whose name leaves that open.
bool is_delimited_text(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog
