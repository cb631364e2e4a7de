#pragma once

#include "catalog/sources/databases/link.h"
#include "catalog/sources/url.h"

namespace dovetail::catalog {

// Each connects, or throws as a link does.
std::unique_ptr<Link> link_to_postgresql(const Url& url);
std::unique_ptr<Link> link_to_mysql(const Url& url);
std::unique_ptr<Link> link_to_trino(const Url& url, const std::string& user);
std::unique_ptr<Link> link_to_sqlite(const std::string& file);

// The first 20 bytes of a file, or none. They are read through SQLite, since closing the file in
// any other way would drop the locks that this process holds on it.
std::string sqlite_header(const std::string& file);

// For the types that Trino and SQLite name in text.
ColumnType type_in_trino(std::string_view native);
std::optional<ColumnType> type_in_sqlite(std::string_view declared);

}  // namespace dovetail::catalog
