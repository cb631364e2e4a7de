#pragma once

#include <parquet/column_writer.h>
#include <parquet/schema.h>
#include <vector>
#include "catalog/query/sql_type.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/quick_parse.h"

namespace dovetail::catalog {

// Thrown for a cell that does not have its column's type, which means that the profile is out of
// date.
struct Misfit {};

// Takes one column from its reader's cells to its SqlType in Parquet.
class StagedColumn {
 public:
  StagedColumn(const ColumnProfile& profile, const CellFormat& format);

  [[nodiscard]] parquet::schema::NodePtr node() const;

  void write(const arrow::ArrayData& array, parquet::ColumnWriter& writer);

 private:
  template <class Physical, class Convert>
  void write_as(const arrow::ArrayData& array, const Cells& cells, parquet::ColumnWriter& writer,
                Convert convert);
  void write_text(const arrow::ArrayData& array, const Cells& cells, parquet::ColumnWriter& writer);
  [[nodiscard]] Scalar meaning(const Cells& cells, std::size_t index) const;
  [[nodiscard]] Int128 stored(const Scalar& scalar) const;
  [[nodiscard]] parquet::Type::type physical_type() const;

  std::string name_;
  SqlType type_;
  CellFormat format_;
  // The digits of the numbers that it can hold.
  Int128 least_ = 0;
  Int128 most_ = 0;
  CellReader reader_;
  std::vector<Glance> glances_;
  std::vector<std::int16_t> levels_;
};

}  // namespace dovetail::catalog
