#include "catalog/sources/databases/link.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <mutex>
#include <ranges>
#include <utility>
#include "catalog/sources/columns.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/text_column.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

constexpr std::size_t batch_bytes = 512 << 10;

class ResultReader final : public Reader {
 public:
  ResultReader(std::unique_ptr<Result> result, std::move_only_function<void()> on_end,
               std::uint64_t expected_rows)
      : on_end_(std::move(on_end)),
        result_(std::move(result)),
        expected_rows_(expected_rows),
        row_(result_->columns.size()) {
    const auto names = usable_column_names(std::ranges::to<std::vector>(
        result_->columns | std::views::transform(&ResultColumn::name)));
    arrow::FieldVector fields;
    for (const auto [name, column] : std::views::zip(names, result_->columns)) {
      fields.push_back(column.type ? declared_field(name, *column.type) : untyped_field(name));
      may_be_any_bytes_.push_back(!column.type);
    }
    schema_ = arrow::schema(std::move(fields));
  }

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return schema_; }
  [[nodiscard]] std::uint64_t expected_rows() const override { return expected_rows_; }
  [[nodiscard]] Reading reading() const override { return {.bytes = bytes_}; }
  std::unique_ptr<Cursor> cursor() override { return std::make_unique<Turns>(*this); }

 private:
  struct Turns final : Cursor {
    explicit Turns(ResultReader& shared) : reader(shared), columns(shared.row_.size()) {}
    std::optional<Batch> next() override { return reader.take(columns); }

    ResultReader& reader;
    std::vector<TextColumn> columns;
  };

  std::optional<Batch> take(std::span<TextColumn> columns) {
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Result> result = std::move(result_);  // One that has thrown is not asked again.
    if (!result) return std::nullopt;
    std::ranges::for_each(columns, &TextColumn::clear);
    std::size_t rows = 0;
    std::size_t bytes = 0;
    bool has_more = true;
    while (bytes + 16 * rows * columns.size() < batch_bytes && (has_more = result->next(row_)))
      bytes += add_row(columns, ++rows);
    if (has_more) {
      result_ = std::move(result);
    } else {
      result.reset();
      std::exchange(on_end_, nullptr)();
    }
    arrow::ArrayDataVector arrays;
    for (TextColumn& column : columns) arrays.push_back(column.finish());
    bytes_ += bytes;
    return Batch{
        arrow::RecordBatch::Make(schema_, static_cast<std::int64_t>(rows), std::move(arrays)),
        position_++, bytes};
  }

  std::size_t add_row(std::span<TextColumn> columns, std::size_t rows) {
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const auto& value = row_[index];
      bytes += value.value_or("").size() + 1;
      if (!value) {
        columns[index].pad_to(rows);
      } else if (may_be_any_bytes_[index] && !is_utf8(*value)) {
        columns[index].add(valid_utf8(*value));
      } else {
        columns[index].add(*value);
      }
    }
    return bytes;
  }

  std::move_only_function<void()> on_end_;  // It may hold the link, and so must outlast the result.
  std::unique_ptr<Result> result_;
  std::uint64_t expected_rows_;
  Result::Row row_;
  std::vector<bool> may_be_any_bytes_;
  std::shared_ptr<arrow::Schema> schema_;
  std::mutex mutex_;
  std::uint64_t position_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace

ValueRows Link::rows(const std::string& sql) {
  const auto result = query(sql);
  ValueRows rows;
  for (Result::Row row(result->columns.size()); result->next(row);) {
    rows.push_back(std::ranges::to<std::vector>(row | std::views::transform([](const auto& value) {
                                                  return value.transform(valid_utf8);
                                                })));
  }
  return rows;
}

std::unique_ptr<Reader> reader_of(std::unique_ptr<Result> result,
                                  std::move_only_function<void()> on_end,
                                  std::uint64_t expected_rows) {
  return std::make_unique<ResultReader>(std::move(result), std::move(on_end), expected_rows);
}

}  // namespace dovetail::catalog
