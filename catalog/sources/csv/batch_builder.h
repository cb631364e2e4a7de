#pragma once

#include <vector>

#include "catalog/sources/csv/blocks.h"
#include "catalog/sources/reader.h"
#include "catalog/values/cell.h"

namespace dovetail::catalog::csv {

// The table that a file holds, and the part of it that is wanted.
struct Shape {
  Syntax syntax;
  std::size_t width = 0;
  std::vector<int> selected;
  std::shared_ptr<arrow::Schema> schema;
  std::vector<std::string> header;           // Empty if there is none.
  std::optional<std::uint64_t> footer_rows;  // Unless they are to be found.
};

// Rows that were turned down: all are counted, and the earliest are kept. Others are only counted.
struct Rejects {
  static constexpr std::size_t most_kept = Reading::most_rejections;

  std::uint64_t count = 0;
  std::vector<Rejection> earliest;
  std::uint64_t short_rows = 0;
  std::uint64_t repeated_headers = 0;
  std::uint64_t footer_rows = 0;

  void merge(const Rejects& other);
};

// Turns blocks into batches whose text stays where it was read.
class BatchBuilder {
 public:
  explicit BatchBuilder(const Shape& shape) : shape_(shape) {}

  // Valid while the block is, and until the next call.
  Batch build(Block& block, Rejects& rejects);

  // Of all the blocks so far.
  [[nodiscard]] Quirks quirks() const { return quirks_; }

 private:
  void choose_rows(const Block& block, const Fields& fields, bool all_utf8, Rejects& rejects);
  [[nodiscard]] std::size_t end_of_table(const Fields& fields, Rejects& rejects) const;
  std::size_t fill_unevenly(const Fields& fields, std::size_t column, std::span<Cell> cells) const;
  void note_quirks(const Block& block, std::size_t records, std::size_t rows,
                   std::size_t crlf_records);
  std::shared_ptr<arrow::ArrayData> build_column(const Fields& fields, std::size_t index);

  const Shape& shape_;
  std::vector<std::uint32_t> rows_;  // The first field of each good row.
  bool has_short_rows_ = false;
  std::vector<Cell> cells_;  // Column after column.
  std::vector<std::uint64_t> validity_;
  Quirks quirks_;
};

}  // namespace dovetail::catalog::csv
