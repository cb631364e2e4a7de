#include "catalog/sources/arrow_files.h"

#include <arrow/adapters/orc/adapter.h>
#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include "catalog/sources/arrow_result.h"
#include "catalog/sources/serial_reader.h"

namespace dovetail::catalog {
namespace {

using Rows = std::shared_ptr<arrow::RecordBatch>;

constexpr std::int64_t batch_rows = 16384;

// A writer may have put all rows in one batch, and nothing has checked its offsets yet.
SerialReader::Next in_small_batches(SerialReader::Next next) {
  return [next = std::move(next), rest = Rows()] mutable -> Rows {
    while (!rest || rest->num_rows() == 0) {
      if (rest = next(); !rest) return nullptr;
      if (!rest->ValidateFull().ok()) throw Failure("it is damaged: a batch of rows is not valid");
    }
    return std::exchange(rest, rest->Slice(std::min(batch_rows, rest->num_rows())))
        ->Slice(0, batch_rows);
  };
}

}  // namespace

std::unique_ptr<Reader> open_arrow_ipc(const Input& input, const ReadOptions& options) {
  const File file = input.whole();
  if (checked(file->ReadAt(0, 6, true))->ToString() != "ARROW1") {
    const auto stream = checked(arrow::ipc::RecordBatchStreamReader::Open(
        checked(arrow::io::RandomAccessFile::GetStream(file, 0, checked(file->GetSize())))));
    return std::make_unique<SerialReader>(
        *stream->schema(), in_small_batches([stream] { return checked(stream->Next()); }),
        options.columns, 0, input.bytes);
  }
  const auto reader = checked(arrow::ipc::RecordBatchFileReader::Open(file));
  auto next = [reader, index = 0] mutable -> Rows {
    return index < reader->num_record_batches() ? checked(reader->ReadRecordBatch(index++))
                                                : nullptr;
  };
  return std::make_unique<SerialReader>(*reader->schema(), in_small_batches(next), options.columns,
                                        checked(reader->CountRows()), input.bytes);
}

std::unique_ptr<Reader> open_orc(const Input& input, const ReadOptions& options) {
  using arrow::adapters::orc::ORCFileReader;
  const std::shared_ptr<ORCFileReader> file =
      checked(ORCFileReader::Open(input.whole(), arrow::default_memory_pool()));
  const auto rows = checked(file->GetRecordBatchReader(batch_rows, {}));
  return std::make_unique<SerialReader>(
      *rows->schema(), in_small_batches([file, rows] { return checked(rows->Next()); }),
      options.columns, file->NumberOfRows(), input.bytes);
}

}  // namespace dovetail::catalog
