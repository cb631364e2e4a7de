#include "catalog/query/stage.h"

#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <parquet/file_writer.h>
#include <boost/scope/scope_fail.hpp>
#include <ranges>
#include "catalog/query/staged_column.h"
#include "catalog/sources/arrow_result.h"
#include "catalog/sources/parquet/plain.h"

namespace dovetail::catalog {
namespace {

// A row group is held in memory until it is whole, and is the unit that engines read in parallel.
constexpr std::int64_t group_rows = 1 << 17;
constexpr std::int64_t group_bytes = 32 << 20;

// The file is written once and read from the page cache, so it is made quick rather than small.
std::shared_ptr<parquet::WriterProperties> properties_for(const Profile& profile) {
  parquet::WriterProperties::Builder properties;
  properties.disable_dictionary()->disable_statistics()->disable_write_page_index();
  properties.set_size_statistics_level(parquet::SizeStatisticsLevel::None)
      ->write_batch_size(1 << 14);
  for (const ColumnProfile& column : profile.columns) {
    // Knowing a key's range, the engine can join and count by position in place of by hash.
    if (column.type == ColumnType::integer) properties.enable_statistics(column.name);
    if (column.type != ColumnType::text || column.distinct.value > 1000) continue;
    properties.enable_dictionary(column.name);
  }
  return properties.build();
}

void write_rows(Reader& reader, std::vector<StagedColumn>& columns,
                parquet::ParquetFileWriter& writer, std::uint64_t most_bytes,
                const std::stop_token& stop) {
  parquet::RowGroupWriter* group = nullptr;
  const auto cursor = reader.cursor();
  while (const auto batch = cursor->next()) {
    if (stop.stop_requested()) throw Cancelled();
    if (batch->bytes > most_bytes)
      throw Conflict(
          "a table is larger than fetch_mib, and so is not fetched from its database for a join "
          "with another source");
    most_bytes -= batch->bytes;
    if (batch->rows->num_rows() == 0) continue;
    if (group == nullptr) group = writer.AppendBufferedRowGroup();
    std::int64_t bytes = 0;
    for (int index = 0; index < std::ssize(columns); ++index) {
      parquet::ColumnWriter& column = *group->column(index);
      columns[index].write(*batch->rows->column_data(index), column);
      bytes += column.total_bytes_written() + column.total_compressed_bytes() +
               column.estimated_buffered_value_bytes();
    }
    if (group->num_rows() >= group_rows || bytes >= group_bytes) group = nullptr;
  }
}

class ParquetFile {
 public:
  ParquetFile(const std::filesystem::path& file, const Profile& profile, std::stop_token stop)
      : profile_(profile),
        stop_(std::move(stop)),
        out_(checked(arrow::io::FileOutputStream::Open(file))) {}

  void add(Reader& reader, std::uint64_t most_bytes) {
    std::vector<StagedColumn> columns;
    parquet::schema::NodeVector nodes;
    for (int index = 0; const ColumnProfile& column : profile_.columns) {
      columns.emplace_back(column, format_of(*reader.schema()->field(index++)));
      nodes.push_back(columns.back().node());
    }
    const auto root =
        parquet::schema::GroupNode::Make("schema", parquet::Repetition::REQUIRED, nodes);
    if (!writer_)
      writer_ = parquet::ParquetFileWriter::Open(
          out_, std::static_pointer_cast<parquet::schema::GroupNode>(root),
          properties_for(profile_));
    write_rows(reader, columns, *writer_, most_bytes, stop_);
  }

  void close() {
    writer_->Close();
    check(out_->Close());
  }

 private:
  const Profile& profile_;
  std::stop_token stop_;
  std::shared_ptr<arrow::io::FileOutputStream> out_;
  std::unique_ptr<parquet::ParquetFileWriter> writer_;
};

void write_table(const Table& table, const std::filesystem::path& file, const QueryLimits& limits,
                 const std::stop_token& stop) {
  const Profile& profile = table.tagged.profile;
  const auto connector = table.connector();
  const auto reader = table.open(*connector, limits, stop);
  const auto schema = reader->schema();
  if (!std::ranges::equal(schema->field_names(), profile.columns, {}, {}, &ColumnProfile::name))
    throw Misfit();
  ParquetFile out(file, profile, stop);
  out.add(*reader, table.entry.details.path.empty() ? UINT64_MAX : limits.fetch_bytes);
  out.close();
}

// A profile that leaves room for every value of the type.
ColumnProfile room_for(const std::string& name, const SqlType& type) {
  ColumnProfile column{.name = name, .type = type.type};
  column.distinct = Count::exactly(UINT32_MAX);
  if (type.type == ColumnType::integer) column.max = std::to_string(INT64_MAX);
  if (type.type == ColumnType::decimal)
    column.max = std::string(max_decimal_digits - type.scale, '9');
  if (type.zoned) column.min = "Z";
  column.numbers.emplace().scale = type.scale;
  return column;
}

}  // namespace

void write_parquet(const Table& table, const std::filesystem::path& file, const QueryLimits& limits,
                   const std::stop_token& stop) {
  const boost::scope::scope_fail remove_file([&] {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
  });
  table.check_unchanged();
  try {
    write_table(table, file, limits, stop);
  } catch (const Misfit&) {
    throw Conflict(table.entry.name + " no longer fits its profile");
  } catch (const parquet::ParquetException& error) {
    throw Failure(table.entry.name + " cannot be written as Parquet: " + valid_utf8(error.what()));
  }
  table.check_unchanged();
}

void write_parquet(std::span<const std::function<std::unique_ptr<Reader>()>> parts,
                   std::span<const std::string> names, std::span<const SqlType> types,
                   const std::filesystem::path& file, const std::stop_token& stop) try {
  const boost::scope::scope_fail remove_file([&] { std::remove(file.c_str()); });
  const Profile profile{
      .columns = std::ranges::to<std::vector>(std::views::zip_transform(room_for, names, types))};
  ParquetFile out(file, profile, stop);
  for (const auto& open : parts) out.add(*open(), UINT64_MAX);
  out.close();
} catch (const Misfit&) {
  throw Conflict("a value does not fit the type of its column; profile it and its inputs in full");
} catch (const parquet::ParquetException& error) {
  throw Failure("it cannot be written as Parquet: " + valid_utf8(error.what()));
}

std::optional<std::string> plain_parquet_file(const Table& table) {
  if (table.entry.format != "parquet" || !table.entry.parts.empty() ||
      !table.entry.details.overrides.columns.empty())
    return std::nullopt;
  auto file = connect(table.location)->file(table.entry.locator);
  // Engines take these for patterns.
  if (!file || file->find_first_of("*?[{\\") != std::string::npos) return std::nullopt;
  return is_plain_parquet(*file) ? file : std::nullopt;
}

}  // namespace dovetail::catalog
