#pragma once

#include <filesystem>
#include <stop_token>

#include <functional>
#include <span>
#include "catalog/query/limits.h"
#include "catalog/query/table.h"

namespace dovetail::catalog {

// Writes the table's rows, in their order, as a Parquet file whose columns have their SqlType.
// Throws Conflict if the table has changed since its profile, Failure or Cancelled, and then leaves
// no file.
void write_parquet(const Table& table, const std::filesystem::path& file, const QueryLimits& limits,
                   const std::stop_token& stop);

// The same for the rows of these readers, one after another, whose columns have these types.
void write_parquet(std::span<const std::function<std::unique_ptr<Reader>()>> parts,
                   std::span<const std::string> names, std::span<const SqlType> types,
                   const std::filesystem::path& file, const std::stop_token& stop);

// The table's own file, if it is Parquet that any engine reads with our names, types and values.
std::optional<std::string> plain_parquet_file(const Table& table);

}  // namespace dovetail::catalog
