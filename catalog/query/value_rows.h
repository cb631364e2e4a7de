#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>
#include "catalog/model/profile.h"
#include "catalog/query/sql_type.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

using ValueRows = std::vector<std::vector<std::optional<Value>>>;

using ValueRow = ValueRows::value_type;

// Shows the rows in order, spelled, until `visit` returns false.
void visit_rows(Reader& reader, const std::function<bool(ValueRow&)>& visit);

// Up to `limit` rows from the start, spelled. Throws as the reader does.
ValueRows first_rows(Reader& reader, std::size_t limit = SIZE_MAX);

// Shows the reader's rows, each value spelled in the same way whichever engine gave it.
void visit_typed_rows(Reader& reader, std::span<const SqlType> types,
                      const std::function<void(ValueRow&)>& visit);

}  // namespace dovetail::catalog
