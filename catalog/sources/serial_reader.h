#pragma once

#include <functional>
#include <mutex>
#include "catalog/sources/reader.h"

namespace dovetail::catalog {

// A reader of batches that come one after another and own their memory. Its cursors take turns.
class SerialReader final : public Reader {
 public:
  // Null at the end, after which it is not asked again. Nor is it after it has thrown.
  using Next = std::move_only_function<std::shared_ptr<arrow::RecordBatch>()>;

  // Gives the `wanted` columns, or all, under usable names.
  SerialReader(const arrow::Schema& schema, Next next, const std::vector<std::string>& wanted = {},
               std::uint64_t expected_rows = 0, std::uint64_t bytes = 0);

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return schema_; }
  [[nodiscard]] std::uint64_t expected_rows() const override { return expected_rows_; }
  [[nodiscard]] Reading reading() const override { return {.bytes = bytes_}; }
  std::unique_ptr<Cursor> cursor() override;

 private:
  std::optional<Batch> take();

  Next next_;
  std::vector<int> selected_;
  std::shared_ptr<arrow::Schema> schema_;
  std::uint64_t expected_rows_;
  std::uint64_t bytes_;
  std::mutex mutex_;
  bool ended_ = false;
  std::uint64_t position_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace dovetail::catalog
