#pragma once

#include <span>
#include "catalog/sources/connector.h"

namespace dovetail::catalog {

// The rows of the files one after another, with a column for each key of their partition folders.
// The connector must outlive the reader.
std::unique_ptr<Reader> open_parts(const Connector& connector, std::span<const Part> parts,
                                   const ReadOptions& options);

}  // namespace dovetail::catalog
