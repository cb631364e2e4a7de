#include "catalog/sources/duckdb_file.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include "catalog/model/failure.h"
#include "catalog/query/duckdb.h"
#include "catalog/query/sql.h"
#include "catalog/sources/columns.h"
#include "catalog/sources/file_identity.h"
#include "catalog/sources/fingerprint.h"

namespace dovetail::catalog {
namespace {

constexpr auto dialect = SqlDialect::duckdb;

// A view may be of any size, so it counts as large.
constexpr const char* listing_query = R"(
    SELECT * FROM (
      SELECT database_name, schema_name, table_name, false, estimated_size * column_count * 8,
             comment
      FROM duckdb_tables()
      UNION ALL
      SELECT database_name, schema_name, view_name, true, 1 << 24, comment FROM duckdb_views() WHERE NOT internal)
    WHERE database_name = current_database())";

}  // namespace

bool DuckDbFile::is_named_like_one(const std::string& path) {
  return boost::iends_with(path, ".duckdb") || boost::iends_with(path, ".ddb");
}

Entry DuckDbFile::entry_for(const std::string& schema, const std::string& name, bool is_view) {
  return {.locator = quote_name(schema, dialect) + '.' + quote_name(name, dialect),
          .name = schema + '.' + name,
          .format = std::string(format),
          .is_view = is_view};
}

Listing DuckDbFile::list() const {
  const std::string now = fingerprint({});
  Listing listing;
  for (const auto& row : DuckDb({.file = path_}).rows(listing_query)) {
    if (row[1] == copies_schema) continue;
    Entry& entry = listing.entries.emplace_back(entry_for(*row[1], *row[2], row[3] == "true"));
    entry.fingerprint = now;
    entry.comment = row[5].value_or("");
    entry.bytes = std::stoull(row[4].value_or("0"));
  }
  std::ranges::sort(listing.entries, {}, &Entry::name);
  return listing;
}

std::unique_ptr<Reader> DuckDbFile::open(const std::string& locator,
                                         const ReadOptions& options) const {
  DuckDb database({.file = path_,
                   .allowed_files = options.view_files,
                   .limits = options.limits,
                   .stop = options.stop});
  std::string columns;
  for (const std::string& column : options.columns)
    columns += (columns.empty() ? "" : ", ") + quote_name(column, dialect);
  return database.query("SELECT " + (columns.empty() ? "*" : columns) + " FROM " + locator);
}

std::string DuckDbFile::fingerprint(const std::string& /*locator*/) const {
  // Changes wait in the log until a checkpoint.
  const std::string log = path_ + ".wal";
  std::error_code ignored;
  return file_fingerprint(path_) +
         (std::filesystem::exists(log, ignored) ? file_fingerprint(log) : "");
}

bool DuckDbFile::allows(const NativeIdentity& identity, const std::string& /*locator*/) const {
  return identity.on_this_machine && identity.on_this_machine->may_read(path_);
}

}  // namespace dovetail::catalog
