#include "catalog/query/duckdb.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>

#include <mutex>

#include "catalog/query/duckdb_connection.h"
#include "catalog/query/sql.h"
#include "catalog/sources/columns.h"
#include "catalog/sources/serial_reader.h"
#include "catalog/values/arrow_cells.h"

namespace dovetail::catalog {
namespace {

using Statement = DuckDb::Connection::Statement;

}  // namespace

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

ValueRows DuckDb::rows(const std::string& sql) {
  Statement statement(connection_, sql);
  const auto schema = statement.schema();
  ValueRows rows;
  CellReader cell_reader;
  while (const auto batch = statement.next()) {
    const std::size_t first = rows.size();
    rows.resize(first + batch->num_rows());
    for (int column = 0; column < batch->num_columns(); ++column) {
      const arrow::ArrayData& array = *batch->column_data(column);
      const CellFormat format = format_of(*schema->field(column));
      const Cells cells = cell_reader.read(array, format);
      const Cell* cell = cells.cells.data();
      for (std::int64_t row = 0; row < array.length; ++row) {
        auto& value = rows[first + row].emplace_back();
        if (array.IsNull(row)) continue;
        value = format.is_text() ? spell(cell->text(cells.buffer), format.spelling.type)
                                 : spell(format.meaning(*cell, nullptr), format.spelling);
        ++cell;
      }
    }
  }
  return rows;
}

}  // namespace dovetail::catalog
