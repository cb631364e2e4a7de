#pragma once

#include <functional>
#include <optional>
#include <vector>
#include "catalog/model/profile.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

using ValueRows = std::vector<std::vector<std::optional<Value>>>;

using ValueRow = ValueRows::value_type;

// Shows the rows in order, spelled, until `visit` returns false.
void visit_rows(Reader& reader, const std::function<bool(ValueRow&)>& visit);

// Up to `limit` rows from the start, spelled. Throws as the reader does.
ValueRows first_rows(Reader& reader, std::size_t limit = SIZE_MAX);

}  // namespace dovetail::catalog
