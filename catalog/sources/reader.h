#pragma once

#include <arrow/type_fwd.h>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>
#include "catalog/model/overrides.h"
#include "catalog/model/reading.h"
#include "catalog/query/limits.h"

namespace dovetail::catalog {

// Some rows of a resource. Where one batch ends and the next begins depends on the resource alone,
// never on threads or timing.
struct Batch {
  std::shared_ptr<arrow::RecordBatch> rows;
  std::uint64_t position = 0;   // Grows in the order of the resource; no two batches share one.
  std::uint64_t bytes = 0;      // How much of the resource this batch accounts for.
  bool ascii = false;           // Its text is known to be ASCII.
  std::uint64_t first_row = 0;  // From 0. Only formats with nested columns say.
  std::size_t table = 0;        // From 1, of a reader that was taken along.
};

// One thread's way into a reader, which must outlive it.
class Cursor {
 public:
  virtual ~Cursor() = default;

  // Takes rows that no cursor has had yet, or nothing at the end. The batch may point into the
  // cursor's buffers, and is valid until the next call. Throws Failure.
  virtual std::optional<Batch> next() = 0;
};

// One pass over a resource, as Arrow record batches. Its cursors run in parallel and together
// yield each row once; a lone cursor yields them in order. Text is valid UTF-8.
class Reader {
 public:
  virtual ~Reader() = default;

  // Column names are unique and not empty. Formats without types yield `utf8_view`, and leave it
  // to the profile to say what each column holds; in all others a string is text.
  [[nodiscard]] virtual std::shared_ptr<arrow::Schema> schema() const = 0;

  // A guess that depends on the resource alone, or 0 where there is none.
  [[nodiscard]] virtual std::uint64_t expected_rows() const = 0;

  // May be called from several threads.
  virtual std::unique_ptr<Cursor> cursor() = 0;

  // Whole once every cursor has reached the end.
  [[nodiscard]] virtual Reading reading() const = 0;

  // Before any cursor is made: lets this pass serve the reader of another table in the same file.
  // Its cursors then also give the batches that the other's would. False if it cannot.
  virtual bool take_along(const Reader& /*other*/) { return false; }
};

// Lets a database leave out the rows whose key in one column has a hash above `highest`, or none of
// `hashes` where there are any. A source that cannot work out hashes gives all rows.
struct KeyFilter {
  std::string column;
  ColumnType type = ColumnType::text;
  std::uint64_t highest = UINT64_MAX;
  std::vector<std::uint64_t> hashes;
};

// Of a table that has grown: its new rows have more than this in a column.
struct Watermark {
  std::string column;
  ColumnType type = ColumnType::integer;
  std::string value;
};

struct ReadOptions {
  std::vector<std::string> columns;     // Only these, in this order; empty for all.
  std::size_t block_bytes = 0;          // Of text formats; 0 suits it to the file.
  std::vector<std::string> view_files;  // All that a view in a database file may read outside it.
  QueryLimits limits;                   // Of a source that is read by a query.
  std::stop_token stop;                 // Interrupts a query that is slow to give its next rows.
  bool uniform = false;  // Of a collection: all files give one schema, and different keys.

  // Of a text file that has grown: where its new rows begin.
  std::uint64_t from_byte = 0;
  std::uint64_t from_line = 0;

  Overrides overrides;

  // Of a database.
  std::optional<KeyFilter> key_filter;
  std::optional<Watermark> watermark;

  // What only a pass over all rows can tell.
  std::vector<ColumnNotation> notations;
  bool judges_whole_text = false;  // For its encoding.

  // So as to get the rows that an earlier pass got.
  void follow(const Reading& earlier) {
    notations = earlier.notations;
    judges_whole_text = earlier.quirks.has(Quirk::not_utf8);
  }
};

}  // namespace dovetail::catalog
