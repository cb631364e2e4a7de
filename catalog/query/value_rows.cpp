#include "catalog/query/value_rows.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <algorithm>
#include <ranges>
#include "catalog/values/arrow_cells.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog {
namespace {

void spell_as(Value& value, const SqlType& type) {
  if (is_textual(type.type) || type.type == ColumnType::float_) return;
  const Scalar scalar = parse_value(value);
  if (scalar.is_exact_number() || scalar.is_temporal())
    value = spell(scalar, {scalar.is_temporal() ? type.type : ColumnType::decimal, type.zoned});
}

}  // namespace

void visit_rows(Reader& reader, const std::function<bool(ValueRow&)>& visit) {
  CellReader cell_reader;
  const auto cursor = reader.cursor();
  while (const auto batch = cursor->next()) {
    ValueRows rows(batch->rows->num_rows());
    for (ValueRow& row : rows) row.reserve(batch->rows->num_columns());
    for (int column = 0; column < batch->rows->num_columns(); ++column) {
      const arrow::ArrayData& array = *batch->rows->column_data(column);
      const CellFormat format = format_of(*reader.schema()->field(column));
      const Cells cells = cell_reader.read(array, format);
      const Cell* cell = cells.cells.data();
      for (std::int64_t index = 0; ValueRow& row : rows) {
        auto& value = row.emplace_back();
        if (!array.IsNull(index++)) value = format.spelled(*cell++, cells.buffer);
      }
    }
    if (!std::ranges::all_of(rows, visit)) return;
  }
}

ValueRows first_rows(Reader& reader, std::size_t limit) {
  ValueRows rows;
  visit_rows(reader, [&](ValueRow& row) {
    if (rows.size() < limit) rows.push_back(std::move(row));
    return rows.size() < limit;
  });
  return rows;
}

void visit_typed_rows(Reader& reader, std::span<const SqlType> types,
                      const std::function<void(ValueRow&)>& visit) {
  visit_rows(reader, [&](ValueRow& row) {
    for (auto [value, type] : std::views::zip(row, types)) {
      if (value) spell_as(*value, type);
    }
    visit(row);
    return true;
  });
}

}  // namespace dovetail::catalog
