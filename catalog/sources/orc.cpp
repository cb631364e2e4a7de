#include "catalog/sources/orc.h"

#include <arrow/adapters/orc/adapter.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/interfaces.h>
#include <arrow/record_batch.h>
#include <list>
#include <orc/OrcFile.hh>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/arrow_files.h"
#include "catalog/sources/arrow_result.h"
#include "catalog/values/scalar.h"

namespace dovetail::catalog {
namespace {

using Rows = std::shared_ptr<arrow::RecordBatch>;

class OrcInput final : public orc::InputStream {
 public:
  explicit OrcInput(File file) : file_(std::move(file)) {}
  [[nodiscard]] std::uint64_t getLength() const override { return checked(file_->GetSize()); }
  [[nodiscard]] std::uint64_t getNaturalReadSize() const override { return 128 << 10; }
  [[nodiscard]] const std::string& getName() const override { return name_; }
  void read(void* into, std::uint64_t length, std::uint64_t offset) override {
    std::ignore = checked(file_->ReadAt(static_cast<std::int64_t>(offset),
                                        static_cast<std::int64_t>(length), false, into));
  }

 private:
  File file_;
  std::string name_;
};

// Arrow reads timestamps as nanoseconds, which reach only from 1677 to 2262, while warehouses write
// the year 9999 for "never". Columns that go further are read here, as microseconds.
class FarTimestamps {
 public:
  FarTimestamps(const File& file, const arrow::Schema& schema)
      : reader_(orc::createReader(std::make_unique<OrcInput>(file), {})) {
    for (int column = 0; column < schema.num_fields(); ++column) {
      const auto* type =
          dynamic_cast<const arrow::TimestampType*>(schema.field(column)->type().get());
      if (type == nullptr || !goes_far(column)) continue;
      columns.push_back(column);
      fields.push_back(schema.field(column)->WithType(
          arrow::timestamp(arrow::TimeUnit::MICRO, type->timezone())));
    }
    if (!columns.empty())
      rows_ = reader_->createRowReader(orc::RowReaderOptions().include(
          std::list<std::uint64_t>(columns.begin(), columns.end())));
  }

  std::vector<int> columns;
  arrow::FieldVector fields;

  // Adds the columns to the next rows, or makes those if the file has no others. Null at the end.
  Rows completed(Rows rows) {
    const auto batch = rows_->createRowBatch(rows ? rows->num_rows() : small_batch_rows);
    if (!rows_->next(*batch)) return nullptr;
    if (!rows)
      rows = arrow::RecordBatch::Make(arrow::schema(arrow::FieldVector()),
                                      static_cast<std::int64_t>(batch->numElements),
                                      arrow::ArrayVector());
    for (auto [column, field, values] :
         std::views::zip(columns, fields, dynamic_cast<orc::StructVectorBatch&>(*batch).fields))
      rows = checked(rows->AddColumn(
          column, field, array_of(dynamic_cast<orc::TimestampVectorBatch&>(*values), *field)));
    return rows;
  }

 private:
  [[nodiscard]] bool goes_far(int column) const {
    constexpr std::int64_t most_millis = (INT64_MAX - nanos_per_day) / 1'000'000;
    const auto statistics =
        reader_->getColumnStatistics(reader_->getType().getSubtype(column)->getColumnId());
    if (statistics->getNumberOfValues() == 0) return false;
    const auto* range = dynamic_cast<const orc::TimestampColumnStatistics*>(statistics.get());
    return range == nullptr || !range->hasMinimum() || !range->hasMaximum() ||
           range->getMinimum() < -most_millis || range->getMaximum() > most_millis;
  }

  static std::shared_ptr<arrow::Array> array_of(orc::TimestampVectorBatch& values,
                                                const arrow::Field& field) {
    arrow::TimestampBuilder builder(field.type(), arrow::default_memory_pool());
    for (std::uint64_t row = 0; row < values.numElements; ++row) {
      if (values.hasNulls && values.notNull[row] == 0) {
        check(builder.AppendNull());
        continue;
      }
      const Int128 micros = Int128{values.data[row]} * 1'000'000 + values.nanoseconds[row] / 1000;
      if (!fits_64_bits(micros)) throw Failure("it is damaged: a timestamp is out of range");
      check(builder.Append(static_cast<std::int64_t>(micros)));
    }
    return checked(builder.Finish());
  }

  std::unique_ptr<orc::Reader> reader_;
  std::unique_ptr<orc::RowReader> rows_;
};

// The library throws where Arrow returns a status.
template <class Work>
auto or_failure(const Work& work) try {
  return work();
} catch (const orc::ParseError&) {
  throw Failure("it is damaged");
}

}  // namespace

std::unique_ptr<Reader> open_orc(const Input& input, const ReadOptions& options) {
  using arrow::adapters::orc::ORCFileReader;
  const File bytes = input.for_small_reads(16 << 20);
  const std::shared_ptr<ORCFileReader> file =
      checked(ORCFileReader::Open(bytes, arrow::default_memory_pool()));
  auto schema = checked(file->ReadSchema());
  const auto far = or_failure([&] { return std::make_shared<FarTimestamps>(bytes, *schema); });
  std::vector<std::string> others;
  for (int column = 0; !far->columns.empty() && column < schema->num_fields(); ++column) {
    if (!std::ranges::contains(far->columns, column))
      others.push_back(schema->field(column)->name());
  }
  for (const auto [column, field] : std::views::zip(far->columns, far->fields))
    schema = checked(schema->SetField(column, field));
  // To Arrow, no names means all.
  const auto rows = others.empty() && !far->columns.empty()
                        ? nullptr
                        : checked(file->GetRecordBatchReader(small_batch_rows, others));
  if (!others.empty() && rows->schema()->field_names() != others)
    throw Failure(
        "it has timestamps outside 1678 to 2261, and columns that their names do not tell apart");
  const auto next = [file, rows, far]() -> Rows {
    Rows batch = rows ? checked(rows->Next()) : nullptr;
    if (far->columns.empty() || (rows && !batch)) return batch;
    return or_failure([&] { return far->completed(batch); });
  };
  return std::make_unique<SerialReader>(*schema, in_small_batches(next), options.columns,
                                        file->NumberOfRows(), input.bytes);
}

}  // namespace dovetail::catalog
