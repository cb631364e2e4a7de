#include "catalog/sources/serial_reader.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <utility>
#include "catalog/sources/columns.h"

namespace dovetail::catalog {

SerialReader::SerialReader(const arrow::Schema& schema, Next next,
                           const std::vector<std::string>& wanted, std::uint64_t expected_rows,
                           std::uint64_t bytes)
    : next_(std::move(next)), expected_rows_(expected_rows), bytes_(bytes) {
  const auto names = usable_column_names(schema.field_names());
  selected_ = select_columns(names, wanted);
  arrow::FieldVector fields;
  for (const int column : selected_)
    fields.push_back(schema.field(column)->WithName(names[column]));
  schema_ = arrow::schema(std::move(fields));
}

std::unique_ptr<Cursor> SerialReader::cursor() {
  struct Turns final : Cursor {
    explicit Turns(SerialReader& shared) : reader(shared) {}
    std::optional<Batch> next() override { return reader.take(); }
    SerialReader& reader;
  };
  return std::make_unique<Turns>(*this);
}

std::optional<Batch> SerialReader::take() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(ended_, true)) return std::nullopt;
  const auto rows = next_();
  if (!rows) return std::nullopt;
  ended_ = false;
  arrow::ArrayDataVector columns;
  for (const int column : selected_) columns.push_back(rows->column_data(column));
  return Batch{.rows = arrow::RecordBatch::Make(schema_, rows->num_rows(), std::move(columns)),
               .position = position_++,
               .bytes = expected_rows_ == 0 ? 0 : bytes_ * rows->num_rows() / expected_rows_,
               .first_row = std::exchange(rows_, rows_ + rows->num_rows())};
}

}  // namespace dovetail::catalog
