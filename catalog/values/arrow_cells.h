#pragma once

#include <arrow/type_fwd.h>

#include <memory>
#include <string>
#include <vector>

#include "catalog/values/cell.h"

namespace dovetail::catalog {

// Fields of `utf8_view` whose arrays come from `padded_views`, and so are used in place. The values
// of an untyped one decide its type.
std::shared_ptr<arrow::Field> untyped_field(const std::string& name);
std::shared_ptr<arrow::Field> padded_text_field(const std::string& name);
// Of values that come as text. A number or a date has this type unless one of them is no such
// thing.
std::shared_ptr<arrow::Field> declared_field(const std::string& name, ColumnType type);

// Marks the cells that are not empty, in a bit each, and counts the others.
std::size_t mark_filled(std::span<const Cell> cells, std::uint64_t* validity);

// An array that owns none of its memory. The cells and the text are both padded, and `validity` is
// read only if there are nulls.
std::shared_ptr<arrow::ArrayData> padded_views(std::span<const Cell> cells, std::string_view text,
                                               const void* validity, std::int64_t nulls);

CellFormat format_of(const arrow::Field& field);

// Turns Arrow arrays of any type into cells. Nested values become JSON text.
class CellReader {
 public:
  // The non-null values, in order. Valid while the array is, and until the next call.
  Cells read(const arrow::ArrayData& array, const CellFormat& format);

 private:
  // One cell for each row, null or not.
  Cells read_rows(const arrow::ArrayData& array, const CellFormat& format);
  Cells read_dictionary(const arrow::ArrayData& array, const CellFormat& format);
  Cells read_strings(const arrow::ArrayData& array);
  Cells read_as_text(const arrow::ArrayData& array);
  template <class Stored, class Convert>
  Cells read_numbers(const arrow::ArrayData& array, Convert convert);
  Cell* room_for(std::int64_t cells);

  std::vector<Cell> cells_;
  std::vector<Cell> dictionary_;
  std::string text_;
};

}  // namespace dovetail::catalog
