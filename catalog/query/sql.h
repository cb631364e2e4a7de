#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include "catalog/model/enum_names.h"
#include "catalog/query/plan.h"

namespace dovetail::catalog {

BOOST_DEFINE_FIXED_ENUM_CLASS(SqlDialect, std::uint8_t, duckdb, hive, trino, postgresql, mysql,
                              sqlite)

// The only ways for text to get into SQL. Both throw Invalid for text with a NUL byte.
std::string quote_name(std::string_view name, SqlDialect dialect);
std::string quote_text(std::string_view text, SqlDialect dialect);

// Selects these columns, or all for none. `table` is quoted already.
std::string select_from(std::span<const std::string> columns, std::string_view table,
                        SqlDialect dialect);

// A column of the table in `select_from`. SQLite would take a bare name that it lacks for a text.
std::string qualified(std::string_view column, SqlDialect dialect);

// One SELECT, laid out for people to read, without a semicolon.
std::string to_sql(const Plan& plan, SqlDialect dialect);

}  // namespace dovetail::catalog
