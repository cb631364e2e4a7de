#pragma once

#include <optional>
#include <vector>
#include "catalog/model/profile.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

using ValueRows = std::vector<std::vector<std::optional<Value>>>;

// Up to `limit` rows from the start, spelled. Throws as the reader does.
ValueRows first_rows(Reader& reader, std::size_t limit = SIZE_MAX);

}  // namespace dovetail::catalog
