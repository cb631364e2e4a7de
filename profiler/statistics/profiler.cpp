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

struct Worker {
  std::vector<ColumnState> columns;
  Priorities priorities;  // Of the rows of its batch.
};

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

}  // namespace

Profiled profile(catalog::Reader& reader, const PassOptions& options, PassState* carried) {
  Pass pass(reader, options);
  const std::size_t width = pass.formats().size();
  const Budget budget = budget_for(reader, width, carried);
  const auto schema = reader.schema();
  const auto name = [&](std::size_t column) {
    return schema->field(static_cast<int>(column))->name();
  };
  std::vector<Worker> workers(pass.workers());
  std::deque<RowSample> samples;
  for (const catalog::CellFormat& format : pass.formats()) {
    samples.emplace_back(format, budget);
    for (Worker& worker : workers) worker.columns.emplace_back(format, budget);
  }

  const std::uint64_t rows_before = carried != nullptr ? carried->rows : 0;
  for (std::size_t column = 0; carried != nullptr && column < carried->columns.size(); ++column) {
    const std::string bytes = std::move(carried->columns[column]);
    Archive archive(bytes);
    transfer(archive, name(column), pass.formats()[column], workers.front().columns[column],
             samples[column]);
  }

  Profiled result;
  catalog::Profile& profile = result.profile;
  profile.rows = rows_before +
                 pass.run({
                     .on_batch =
                         [&](std::size_t worker, const catalog::Batch& batch) {
                           workers[worker].priorities.draw(batch.position + (rows_before << 24),
                                                           batch.rows->num_rows());
                         },
                     .on_cells =
                         [&](std::size_t worker, std::size_t column, const catalog::Cells& cells) {
                           workers[worker].columns[column].add(cells);
                           samples[column].add(cells, workers[worker].priorities);
                         },
                 });

  if (carried != nullptr) {
    carried->rows = profile.rows;
    carried->columns.resize(width);
  }
  profile.columns.resize(width);
  result.sketches.resize(width);
  result.specimens.resize(width);
  catalog::parallel_for(width, options.threads, [&](std::size_t column) {
    ColumnState state = std::move(workers.front().columns[column]);
    for (Worker& other : std::span(workers).subspan(1))
      state.merge(std::move(other.columns[column]));
    if (carried != nullptr) {
      Archive archive;
      transfer(archive, name(column), pass.formats()[column], state, samples[column]);
      carried->columns[column] = std::move(archive).take();
    }
    ColumnEvidence evidence = std::move(state).finish(samples[column]);
    DescribedColumn described = describe(evidence, profile.rows);
    described.profile.name = name(column);
    profile.columns[column] = std::move(described.profile);
    result.sketches[column] = std::move(described.sketch);
    result.specimens[column] = std::move(described.specimens);
  });
  for (const catalog::CellFormat& format : pass.formats())
    result.are_untyped.push_back(format.layout == catalog::CellFormat::Layout::untyped);
  profile.reading = reader.reading();
  profile.keys = find_keys(profile.columns);
  return result;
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
