#include "catalog/sources/parquet/parquet_reader.h"

#include <arrow/io/interfaces.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>
#include <algorithm>
#include <atomic>
#include "catalog/sources/arrow_result.h"
#include "catalog/sources/columns.h"
#include "catalog/sources/parquet/string_column.h"
#include "catalog/values/arrow_cells.h"

namespace dovetail::catalog {
namespace {

// Parquet's classes throw where Arrow's return a status.
template <class Work>
auto or_failure(Work work) {
  try {
    return work();
  } catch (const parquet::ParquetException& error) {
    throw Failure(valid_utf8(error.what()));
  }
}

bool is_flat_text(const parquet::ColumnDescriptor& leaf) {
  return leaf.physical_type() == parquet::Type::BYTE_ARRAY &&
         (leaf.logical_type()->is_string() || leaf.logical_type()->is_enum()) &&
         leaf.path()->ToDotVector().size() == 1 && leaf.max_repetition_level() == 0;
}

// Asking for a dictionary where pages are plain would make Arrow build one, slowly.
bool has_small_dictionary(const parquet::ColumnChunkMetaData& chunk) {
  constexpr std::int64_t largest = 32 << 10;
  constexpr std::int64_t bytes_per_index = 2;
  return chunk.has_dictionary_page() &&
         chunk.data_page_offset() - chunk.dictionary_page_offset() <= largest &&
         chunk.total_uncompressed_size() <= largest + chunk.num_values() * bytes_per_index;
}

// Batches that stay in the processor's cache, however wide or long the rows are.
std::int64_t batch_rows(const parquet::FileMetaData& metadata) {
  constexpr std::int64_t batch_bytes = 4 << 20;
  std::int64_t row_bytes = std::int64_t{8} * std::max(1, metadata.num_columns());
  for (int index = 0; index < metadata.num_row_groups(); ++index) {
    const auto group = metadata.RowGroup(index);
    row_bytes = std::max(row_bytes, group->total_byte_size() / std::max(1L, group->num_rows()));
  }
  return std::clamp<std::int64_t>(batch_bytes / row_bytes, 16, 16384);
}

parquet::ArrowReaderProperties arrow_properties(const parquet::FileMetaData& metadata,
                                                bool uniform) {
  parquet::ArrowReaderProperties properties;
  properties.set_pre_buffer(false);
  properties.set_batch_size(batch_rows(metadata));
  properties.set_arrow_extensions_enabled(true);
  properties.set_smallest_decimal_enabled(true);
  // In nanoseconds, the year 9999 that old Spark files use for "never" would overflow.
  properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
  for (int column = 0; column < metadata.num_columns(); ++column) {
    const parquet::ColumnDescriptor& leaf = *metadata.schema()->Column(column);
    // Arrow would give an enumeration as bytes.
    bool small = !uniform && is_flat_text(leaf) && !leaf.logical_type()->is_enum();
    for (int group = 0; small && group < metadata.num_row_groups(); ++group) {
      small = has_small_dictionary(*metadata.RowGroup(group)->ColumnChunk(column));
    }
    properties.set_read_dictionary(column, small);
  }
  return properties;
}

void add_leaves(const parquet::arrow::SchemaField& field, std::vector<int>& leaves) {
  if (field.is_leaf()) leaves.push_back(field.column_index);
  for (const auto& child : field.children) add_leaves(child, leaves);
}

// A column that is read as a StringColumn.
struct StringLeaf {
  std::ptrdiff_t column = 0;  // In the batch.
  int leaf = 0;               // In the file.
};

class ParquetReader final : public Reader {
 public:
  ParquetReader(const Input& input, const ReadOptions& options)
      : file_(input.for_small_reads(4 << 20)),
        bytes_(input.bytes),
        is_remote_(input.is_remote),
        metadata_(parquet::ReadMetaData(file_)),
        properties_(arrow_properties(*metadata_, options.uniform)) {
    const auto reader = open_file();
    const auto& fields = reader->manifest().schema_fields;
    std::vector<std::string> names;
    names.reserve(fields.size());
    for (const auto& field : fields) names.push_back(field.field->name());
    names = usable_column_names(std::move(names));
    arrow::FieldVector selected;
    for (const int column : select_columns(names, options.columns)) {
      const parquet::arrow::SchemaField& field = fields[column];
      const int leaf = field.column_index;
      if (field.is_leaf() && is_flat_text(*metadata_->schema()->Column(leaf)) &&
          !properties_.read_dictionary(leaf)) {
        strings_.push_back({std::ssize(selected), leaf});
        selected.push_back(padded_text_field(names[column]));
      } else {
        add_leaves(field, leaves_);
        selected.push_back(arrow::field(names[column], field.field->type()));
      }
    }
    schema_ = arrow::schema(std::move(selected));
    for (int group = 0; group < metadata_->num_row_groups(); ++group)
      first_rows_.push_back(first_rows_.back() + metadata_->RowGroup(group)->num_rows());
  }

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return schema_; }
  [[nodiscard]] std::uint64_t expected_rows() const override { return metadata_->num_rows(); }
  [[nodiscard]] Reading reading() const override { return {.bytes = bytes_}; }
  std::unique_ptr<Cursor> cursor() override { return std::make_unique<GroupCursor>(*this); }

 private:
  class GroupCursor final : public Cursor {
   public:
    explicit GroupCursor(ParquetReader& reader)
        : reader_(reader), strings_(reader.strings_.size()) {}

    std::optional<Batch> next() override {
      return or_failure([this]() -> std::optional<Batch> {
        while (batches_ || start_group()) {
          if (const auto rows = checked(batches_->Next())) return batch_of(*rows);
          batches_.reset();
        }
        return std::nullopt;
      });
    }

   private:
    bool start_group() {
      const int group = reader_.next_group_++;
      if (group >= reader_.metadata_->num_row_groups()) return false;
      if (!file_) file_ = reader_.open_file();
      batches_ = checked(file_->GetRecordBatchReader({group}, reader_.leaves_));
      const auto chunks = file_->parquet_reader()->RowGroup(group);
      for (std::size_t i = 0; i < strings_.size(); ++i)
        strings_[i].start(chunks->Column(reader_.strings_[i].leaf));
      position_ = static_cast<std::uint64_t>(group) << 32;
      row_ = reader_.first_rows_[group];
      return true;
    }

    Batch batch_of(const arrow::RecordBatch& rows) {
      check(rows.Validate());
      arrow::ArrayDataVector columns = rows.column_data();
      for (std::size_t i = 0; i < strings_.size(); ++i) {
        columns.insert(columns.begin() + reader_.strings_[i].column,
                       strings_[i].read(rows.num_rows()));
      }
      const std::uint64_t all_rows = std::max<std::uint64_t>(1, reader_.expected_rows());
      return {
          .rows = arrow::RecordBatch::Make(reader_.schema_, rows.num_rows(), std::move(columns)),
          .position = position_++,
          .bytes = reader_.bytes_ * rows.num_rows() / all_rows,
          .first_row = std::exchange(row_, row_ + rows.num_rows())};
    }

    ParquetReader& reader_;
    std::unique_ptr<parquet::arrow::FileReader> file_;
    std::unique_ptr<arrow::RecordBatchReader> batches_;
    std::vector<StringColumn> strings_;
    std::uint64_t position_ = 0;
    std::uint64_t row_ = 0;
  };

  [[nodiscard]] std::unique_ptr<parquet::arrow::FileReader> open_file() const {
    // Streaming keeps memory at a page per column, whatever the size of a row group.
    parquet::ReaderProperties streaming;
    streaming.enable_buffered_stream();
    if (is_remote_) streaming.set_buffer_size(2 << 20);
    streaming.set_page_checksum_verification(true);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.Open(file_, streaming, metadata_));
    return checked(builder.properties(properties_)->Build());
  }

  File file_;
  std::uint64_t bytes_;
  bool is_remote_;
  std::vector<std::uint64_t> first_rows_{0};  // Of the row groups.
  std::shared_ptr<parquet::FileMetaData> metadata_;
  parquet::ArrowReaderProperties properties_;
  std::shared_ptr<arrow::Schema> schema_;
  std::vector<int> leaves_;  // What Arrow reads.
  std::vector<StringLeaf> strings_;
  std::atomic<int> next_group_ = 0;
};

}  // namespace

std::unique_ptr<Reader> open_parquet(const Input& input, const ReadOptions& options) {
  return or_failure([&] { return std::make_unique<ParquetReader>(input, options); });
}

}  // namespace dovetail::catalog
