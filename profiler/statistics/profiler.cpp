#include "profiler/statistics/profiler.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <deque>
#include <format>
#include "catalog/model/enum_names.h"
#include "catalog/sources/parallel.h"
#include "profiler/statistics/describe.h"
#include "profiler/statistics/pass.h"

namespace dovetail::profiler {
namespace {

Budget budget_for(const catalog::Reader& reader, std::size_t width, PassState* state) {
  Budget budget = Budget::of(width, reader.expected_rows());
  if (state == nullptr) return budget;
  if (!state->columns.empty() && state->columns.size() != width) throw UnfitState();
  Archive archive = state->columns.empty() ? Archive() : Archive(state->budget);
  archive(budget);
  if (!archive.is_loading()) state->budget = std::move(archive).take();
  return budget;
}

void transfer(Archive& archive, const std::string& name, const catalog::CellFormat& format,
              ColumnState& state, RowSample& sample) {
  const auto& [type, zoned, single] = format.spelling;
  const std::string expected =
      std::format("{} {} {} {} {} {} {}", std::to_underlying(format.layout), name_of(type), zoned,
                  single, format.scale, format.factor, name);
  std::string found = expected;
  archive(found);
  if (found != expected) throw UnfitState();
  archive(state, sample);
}

// What the workers of a pass learn about one table.
class TableState {
 public:
  TableState(const catalog::Reader& reader, std::span<const catalog::CellFormat> formats,
             unsigned workers, PassState* carried)
      : reader_(reader),
        names_(reader.schema()->field_names()),
        formats_(formats),
        carried_(carried),
        workers_(workers) {
    const Budget budget = budget_for(reader, formats.size(), carried);
    for (const catalog::CellFormat& format : formats) {
      samples_.emplace_back(format, budget);
      for (Worker& worker : workers_) worker.columns.emplace_back(format, budget);
    }
    if (carried == nullptr) return;
    rows_before_ = carried->rows;
    for (std::size_t column = 0; column < carried->columns.size(); ++column) {
      const std::string bytes = std::move(carried->columns[column]);
      Archive archive(bytes);
      transfer(archive, names_[column], formats[column], workers_.front().columns[column],
               samples_[column]);
    }
  }

  void begin_batch(std::size_t worker, const catalog::Batch& batch) {
    workers_[worker].priorities.draw(batch.position + (rows_before_ << 24), batch.rows->num_rows());
    workers_[worker].rows += batch.rows->num_rows();
  }

  void add(std::size_t worker, std::size_t column, const catalog::Cells& cells) {
    workers_[worker].columns[column].add(cells);
    samples_[column].add(cells, workers_[worker].priorities);
  }

  Profiled finish(unsigned threads) {
    const std::size_t width = formats_.size();
    Profiled result;
    catalog::Profile& profile = result.profile;
    profile.rows = rows_before_;
    for (const Worker& worker : workers_) profile.rows += worker.rows;
    if (carried_ != nullptr) {
      carried_->rows = profile.rows;
      carried_->columns.resize(width);
    }
    profile.columns.resize(width);
    result.sketches.resize(width);
    result.specimens.resize(width);
    catalog::parallel_for(width, threads, [&](std::size_t column) {
      ColumnEvidence evidence = merged(column).finish(samples_[column]);
      DescribedColumn described = describe(evidence, profile.rows);
      described.profile.name = names_[column];
      profile.columns[column] = std::move(described.profile);
      result.sketches[column] = std::move(described.sketch);
      result.specimens[column] = std::move(described.specimens);
    });
    for (const catalog::CellFormat& format : formats_)
      result.are_untyped.push_back(format.layout == catalog::CellFormat::Layout::untyped);
    profile.reading = reader_.reading();
    profile.keys = find_keys(profile.columns);
    return result;
  }

 private:
  struct Worker {
    std::vector<ColumnState> columns;
    Priorities priorities;  // Of the rows of its batch.
    std::uint64_t rows = 0;
  };

  ColumnState merged(std::size_t column) {
    ColumnState state = std::move(workers_.front().columns[column]);
    for (Worker& other : std::span(workers_).subspan(1))
      state.merge(std::move(other.columns[column]));
    if (carried_ != nullptr) {
      Archive archive;
      transfer(archive, names_[column], formats_[column], state, samples_[column]);
      carried_->columns[column] = std::move(archive).take();
    }
    return state;
  }

  const catalog::Reader& reader_;
  std::vector<std::string> names_;
  std::span<const catalog::CellFormat> formats_;
  PassState* carried_;
  std::uint64_t rows_before_ = 0;
  std::vector<Worker> workers_;
  std::deque<RowSample> samples_;
};

std::vector<Profiled> profile_tables(const std::vector<catalog::Reader*>& readers,
                                     const PassOptions& options, PassState* carried) {
  Pass pass(readers, options);
  std::deque<TableState> tables;
  for (const catalog::Reader* reader : readers)
    tables.emplace_back(*reader, pass.formats(tables.size()), pass.workers(), carried);
  std::vector<TableState*> current(pass.workers());
  pass.run({
      .on_batch =
          [&](std::size_t worker, const catalog::Batch& batch) {
            current[worker] = &tables[batch.table];
            current[worker]->begin_batch(worker, batch);
          },
      .on_cells = [&](std::size_t worker, std::size_t column,
                      const catalog::Cells& cells) { current[worker]->add(worker, column, cells); },
  });
  std::vector<Profiled> results;
  for (; !tables.empty(); tables.pop_front())
    results.push_back(tables.front().finish(options.threads));
  return results;
}

}  // namespace

Profiled profile(catalog::Reader& reader, const PassOptions& options, PassState* carried) {
  return std::move(profile_tables({&reader}, options, carried).front());
}

std::vector<Profiled> profile_together(const std::vector<catalog::Reader*>& readers,
                                       const PassOptions& options) {
  return profile_tables(readers, options, nullptr);
}

std::vector<catalog::CandidateKey> find_keys(const std::vector<catalog::ColumnProfile>& columns) {
  std::vector<catalog::CandidateKey> keys;
  for (const catalog::ColumnProfile& column : columns) {
    if (column.nulls > 0 || column.uniqueness == catalog::Uniqueness::repeats) continue;
    keys.push_back({{column.name}, column.uniqueness == catalog::Uniqueness::unique});
  }
  return keys;
}

}  // namespace dovetail::profiler
