#include "catalog/query/duckdb.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include "catalog/query/duckdb_connection.h"
#include "catalog/query/sql.h"
#include "catalog/sources/serial_reader.h"

namespace dovetail::catalog {

using Statement = DuckDb::Connection::Statement;

DuckDb::DuckDb(DuckDbOptions options) {
  std::string files;
  for (const std::string& file : options.allowed_files) {
    files += (files.empty() ? "" : ", ") + quote_text(file, SqlDialect::duckdb);
  }
  connection_ = std::make_shared<Connection>(std::move(options));
  run("SET allowed_paths = [" + files + "]");
  // Rows are read while they are still in the processor's cache.
  run("SET streaming_buffer_size = '256KB'");
  run("SET enable_external_access = false");
  run("SET lock_configuration = true");
}

void DuckDb::run(const std::string& sql) {
  Statement statement(connection_, sql);
  while (statement.next()) {
  }
}

std::unique_ptr<Reader> DuckDb::query(const std::string& sql, std::uint64_t expected_rows) {
  const auto statement = std::make_shared<Statement>(connection_, sql);
  return std::make_unique<SerialReader>(
      *statement->schema(), [statement] { return statement->next(); }, std::vector<std::string>(),
      expected_rows);
}

ValueRows DuckDb::rows(const std::string& sql) { return first_rows(*query(sql)); }

}  // namespace dovetail::catalog
