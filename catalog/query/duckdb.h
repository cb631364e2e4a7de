#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "catalog/model/profile.h"
#include "catalog/query/limits.h"
#include "catalog/query/value_rows.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

struct DuckDbOptions {
  std::string file;  // Of the database; empty for one in memory.
  bool writable = false;
  std::vector<std::string> allowed_files;  // No other file can be reached, and no extension loaded.

  QueryLimits limits;
  std::stop_token stop;
  std::shared_ptr<void> keep_alive;  // Released once the database is closed.
};

// An embedded DuckDB, locked to its files and limits, that takes one statement in a call. It is no
// sandbox, so build its SQL with `quote_name` and `quote_text`. Everything throws Cancelled, or a
// Failure that leaves out what DuckDB's own message may quote of the data.
class DuckDb {
 public:
  explicit DuckDb(DuckDbOptions options);

  void run(const std::string& sql);

  // Streams the result. The reader keeps the database open, and must be gone before the next call.
  std::unique_ptr<Reader> query(const std::string& sql, std::uint64_t expected_rows = 0);

  // For a small result.
  ValueRows rows(const std::string& sql);

  class Connection;

 private:
  std::shared_ptr<Connection> connection_;
};

}  // namespace dovetail::catalog
