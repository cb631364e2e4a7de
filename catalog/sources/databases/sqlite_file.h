#pragma once

#include "catalog/sources/connector.h"
#include "catalog/sources/input/input.h"

namespace dovetail::catalog {

// By its name, or else by its first bytes.
bool is_sqlite_file(const std::string& path);

// For a SQLite file among others. Its views are left out. Both throw Failure.
std::vector<Content> sqlite_tables(const Input& input, const ReadOptions& options);
std::unique_ptr<Reader> open_sqlite_table(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog
