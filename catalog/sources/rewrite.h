#pragma once

#include <functional>
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

// Renames, retypes and hides columns as the overrides say, and respells those that have a notation.
// `open` gives the columns as the source has them.
std::unique_ptr<Reader> open_rewritten(
    const ReadOptions& options,
    const std::function<std::unique_ptr<Reader>(const ReadOptions&)>& open);

}  // namespace dovetail::catalog
