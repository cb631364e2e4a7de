#include "catalog/sources/arrow_files.h"

#include <arrow/array/array_dict.h>
#include <arrow/array/builder_base.h>
#include <arrow/array/util.h>
#include <arrow/buffer.h>
#include <arrow/extension_type.h>
#include <arrow/io/interfaces.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include <arrow/util/bit_util.h>
#include <arrow/util/ree_util.h>
#include "catalog/sources/arrow_result.h"
#include "catalog/sources/serial_reader.h"

namespace dovetail::catalog {
namespace {

using Rows = std::shared_ptr<arrow::RecordBatch>;

// Text that is not UTF-8 is mended later, and is no damage.
bool is_sound(const arrow::ArrayData& column) {
  const auto bytes = column.Copy();
  if (column.type->id() == arrow::Type::STRING) bytes->type = arrow::binary();
  if (column.type->id() == arrow::Type::LARGE_STRING) bytes->type = arrow::large_binary();
  return arrow::MakeArray(bytes)->ValidateFull().ok();
}

// A null may also be kept in the dictionary.
std::shared_ptr<arrow::ArrayData> with_plain_nulls(std::shared_ptr<arrow::ArrayData> column) {
  if (!column->dictionary || column->dictionary->GetNullCount() == 0) return column;
  const arrow::DictionaryArray codes(column);
  column = column->Copy();
  column->buffers[0] = checked(arrow::AllocateEmptyBitmap(column->offset + column->length));
  column->null_count = arrow::kUnknownNullCount;
  for (std::int64_t row = 0; row < column->length; ++row)
    arrow::bit_util::SetBitTo(
        column->buffers[0]->mutable_data(), column->offset + row,
        codes.IsValid(row) && codes.dictionary()->IsValid(codes.GetValueIndex(row)));
  return column;
}

Rows checked_rows(const arrow::RecordBatch& rows) {
  const auto is_column_sound = [](const auto& column) { return is_sound(*column); };
  if (!rows.Validate().ok() || !std::ranges::all_of(rows.column_data(), is_column_sound))
    throw Failure("it is damaged: a batch of rows is not valid");
  arrow::ArrayDataVector columns = rows.column_data();
  std::ranges::transform(columns, columns.begin(), with_plain_nulls);
  return arrow::RecordBatch::Make(rows.schema(), rows.num_rows(), std::move(columns));
}

std::shared_ptr<arrow::Schema> without_runs(const arrow::Schema& schema) {
  arrow::FieldVector fields = schema.fields();
  for (auto& field : fields) {
    if (field->type()->id() == arrow::Type::RUN_END_ENCODED)
      field = field->WithType(field->type()->field(1)->type());
  }
  return arrow::schema(fields);
}

// Of a small batch, since a run may stand for any number of rows.
Rows without_runs(Rows rows) {
  for (int column = 0; rows && column < rows->num_columns(); ++column) {
    const arrow::ArraySpan runs(*rows->column_data(column));
    if (runs.type->id() != arrow::Type::RUN_END_ENCODED) continue;
    const arrow::ArraySpan& values = arrow::ree_util::ValuesArray(runs);
    const auto type = values.type->GetSharedPtr();
    const auto* extension = dynamic_cast<const arrow::ExtensionType*>(values.type);
    const auto builder = checked(
        arrow::MakeBuilderExactIndex(extension != nullptr ? extension->storage_type() : type));
    for (std::int64_t row = 0; row < runs.length; ++row)
      check(builder->AppendArraySlice(
          values, arrow::ree_util::FindPhysicalIndex(runs, row, runs.offset), 1));
    auto plain = checked(builder->Finish());
    if (extension != nullptr) plain = arrow::ExtensionType::WrapArray(type, plain);
    rows = checked(
        rows->SetColumn(column, rows->schema()->field(column)->WithType(plain->type()), plain));
  }
  return rows;
}

std::unique_ptr<Reader> reader_of(const arrow::Schema& schema, SerialReader::Next next,
                                  std::uint64_t rows, const Input& input,
                                  const ReadOptions& options) {
  return std::make_unique<SerialReader>(
      *without_runs(schema),
      [small = in_small_batches(std::move(next))] mutable { return without_runs(small()); },
      options.columns, rows, input.bytes);
}

}  // namespace

SerialReader::Next in_small_batches(SerialReader::Next next) {
  return [next = std::move(next), rest = Rows()] mutable -> Rows {
    while (!rest || rest->num_rows() == 0) {
      if (rest = next(); !rest) return nullptr;
      rest = checked_rows(*rest);
    }
    return std::exchange(rest, rest->Slice(std::min(small_batch_rows, rest->num_rows())))
        ->Slice(0, small_batch_rows);
  };
}

std::unique_ptr<Reader> open_arrow_ipc(const Input& input, const ReadOptions& options) {
  const File file = input.whole();
  const std::string magic = checked(file->ReadAt(0, 6, true))->ToString();
  if (magic.starts_with("FEA1"))
    throw Failure("it is in the first version of Feather; save it in the second");
  if (magic != "ARROW1") {
    const auto stream = checked(arrow::ipc::RecordBatchStreamReader::Open(
        checked(arrow::io::RandomAccessFile::GetStream(file, 0, checked(file->GetSize())))));
    return reader_of(
        *stream->schema(), [stream] { return checked(stream->Next()); }, 0, input, options);
  }
  const auto reader = checked(arrow::ipc::RecordBatchFileReader::Open(file));
  auto next = [reader, index = 0] mutable -> Rows {
    return index < reader->num_record_batches() ? checked(reader->ReadRecordBatch(index++))
                                                : nullptr;
  };
  return reader_of(*reader->schema(), next, checked(reader->CountRows()), input, options);
}

}  // namespace dovetail::catalog
