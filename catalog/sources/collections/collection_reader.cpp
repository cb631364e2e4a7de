#include "catalog/sources/collections/collection_reader.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <map>
#include <mutex>
#include "catalog/model/failure.h"
#include "catalog/sources/collections/file_names.h"
#include "catalog/sources/columns.h"
#include "catalog/values/arrow_cells.h"

namespace dovetail::catalog {
namespace {

// Leaves room for the positions within one file.
constexpr int part_shift = 46;

// A column with one value in every row.
class ConstantColumn {
 public:
  std::shared_ptr<arrow::ArrayData> of(const std::optional<std::string>& value, std::int64_t rows) {
    text_ = value.value_or("");
    const std::size_t size = text_.size();
    text_.append(text_padding, '\0');
    Cell cell;
    cell.set_text(text_.data(), 0, size);
    cells_.assign(rows + padding_cells, cell);
    no_values_.resize(rows / 64 + 1);
    return padded_views(std::span(cells_).first(rows), std::string_view(text_).substr(0, size),
                        no_values_.data(), value ? 0 : rows);
  }

 private:
  std::string text_;
  std::vector<Cell> cells_;
  std::vector<std::uint64_t> no_values_;
};

class CollectionReader final : public Reader {
 public:
  CollectionReader(const Connector& connector, std::span<const Part> parts, ReadOptions options)
      : connector_(connector), parts_(parts.begin(), parts.end()), options_(std::move(options)) {
    const std::vector<std::string> wanted = std::exchange(options_.columns, {});
    options_.uniform = true;
    current_ = open(0);
    own_schema_ = current_->reader->schema();
    arrow::FieldVector fields = own_schema_->fields();
    for (const Partition& partition : current_->partitions)
      fields.push_back(untyped_field(partition.key));
    const auto all = arrow::schema(fields)
                         ->WithNames(usable_column_names(arrow::schema(fields)->field_names()))
                         .ValueOrDie();
    selected_ = select_columns(all->field_names(), wanted);
    fields.clear();
    for (const int column : selected_) fields.push_back(all->field(column));
    schema_ = arrow::schema(fields);
    for (const Part& part : parts_)
      expected_rows_ +=
          current_->reader->expected_rows() * (part.bytes + 1) / (parts_.front().bytes + 1);
  }

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return schema_; }
  [[nodiscard]] std::uint64_t expected_rows() const override { return expected_rows_; }
  std::unique_ptr<Cursor> cursor() override { return std::make_unique<PartCursor>(*this); }

  [[nodiscard]] Reading reading() const override {
    Reading all;
    for (auto [index, reading] : readings_) {
      if (index == 0) all = {.dialect = reading.dialect, .header = reading.header};
      for (Rejection& rejection : reading.rejections)
        rejection.reason += ", in " + parts_[index].locator;
      all.add(reading);
      // The table gives the dialect of its first file.
      if (reading.dialect && all.dialect && reading.dialect->delimiter != all.dialect->delimiter)
        all.quirks.add(Quirk::uneven_row);
    }
    return all;
  }

 private:
  // All cursors work on one file until it has no more for them.
  struct Open {
    std::size_t index = 0;
    std::unique_ptr<Reader> reader;
    std::vector<Partition> partitions;
    int cursors = 0;
  };

  class PartCursor final : public Cursor {
   public:
    explicit PartCursor(CollectionReader& collection) : collection_(collection) {}

    std::optional<Batch> next() override {
      while (cursor_ || (cursor_ = collection_.move_on(part_))) {
        if (auto batch = collection_.in_part(part_->index, [&] { return cursor_->next(); }))
          return completed(*std::move(batch));
        cursor_.reset();
      }
      return std::nullopt;
    }

   private:
    Batch completed(const Batch& batch) {
      const std::int64_t rows = batch.rows->num_rows();
      arrow::ArrayDataVector all = batch.rows->column_data();
      constants_.resize(part_->partitions.size());
      for (std::size_t index = 0; index < constants_.size(); ++index)
        all.push_back(constants_[index].of(part_->partitions[index].value, rows));
      arrow::ArrayDataVector columns;
      for (const int column : collection_.selected_) columns.push_back(all.at(column));
      return {arrow::RecordBatch::Make(collection_.schema_, rows, std::move(columns)),
              (part_->index << part_shift) + batch.position, batch.bytes,
              batch.ascii && constants_.empty()};
    }

    CollectionReader& collection_;
    std::shared_ptr<Open> part_;
    std::unique_ptr<Cursor> cursor_;
    std::vector<ConstantColumn> constants_;
  };

  template <class Work>
  std::invoke_result_t<Work> in_part(std::size_t index, const Work& work) const try {
    return work();
  } catch (const Failure& failure) {
    throw Failure("its file " + parts_[index].locator + ": " + failure.what());
  }

  [[nodiscard]] std::shared_ptr<Open> open(std::size_t index) const {
    return in_part(index, [&] {
      auto reader = connector_.open(parts_[index].locator, options_);
      if (own_schema_ && !reader->schema()->Equals(*own_schema_))
        throw Failure("it has other columns than the first");
      return std::make_shared<Open>(index, std::move(reader),
                                    partitions_of(split_locator(parts_[index].locator).first));
    });
  }

  // Leaves the part, which has no more rows, for the current one. Null at the end.
  std::unique_ptr<Cursor> move_on(std::shared_ptr<Open>& part) {
    const std::scoped_lock lock(mutex_);
    if (part && --part->cursors == 0) readings_[part->index] = part->reader->reading();
    if (part && part == current_)
      current_ = part->index + 1 < parts_.size() ? open(part->index + 1) : nullptr;
    part = current_;
    if (!part) return nullptr;
    ++part->cursors;
    return part->reader->cursor();
  }

  const Connector& connector_;
  std::vector<Part> parts_;
  ReadOptions options_;
  std::shared_ptr<arrow::Schema> own_schema_;  // Of each file.
  std::shared_ptr<arrow::Schema> schema_;
  std::vector<int> selected_;
  std::uint64_t expected_rows_ = 0;
  std::mutex mutex_;
  std::shared_ptr<Open> current_;
  std::map<std::size_t, Reading> readings_;
};

}  // namespace

std::unique_ptr<Reader> open_parts(const Connector& connector, std::span<const Part> parts,
                                   const ReadOptions& options) {
  return std::make_unique<CollectionReader>(connector, parts, options);
}

}  // namespace dovetail::catalog
