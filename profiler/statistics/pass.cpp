#include "profiler/statistics/pass.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <atomic>
#include <boost/scope/scope_fail.hpp>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/parallel.h"
#include "catalog/values/arrow_cells.h"

namespace dovetail::profiler {

Pass::Pass(std::vector<catalog::Reader*> readers, const PassOptions& options)
    : reader_(*readers.front()), options_(options), formats_(readers.size()) {
  std::size_t width = 0;
  for (auto [reader, formats] : std::views::zip(readers, formats_)) {
    const auto schema = reader->schema();
    for (const auto& field : schema->fields()) formats.push_back(catalog::format_of(*field));
    width += formats.size();
  }
  // Each worker has its own state for every column, so wide tables get fewer.
  const std::size_t affordable = std::clamp<std::size_t>(1024 / (width + 1), 2, 16);
  workers_ = std::clamp<std::size_t>(options.threads, 1, affordable);
}

void Pass::run(const Visitor& visitor) {
  std::atomic<bool> failed = false;
  catalog::parallel_for(workers_, workers_, [&](std::size_t worker) {
    const boost::scope::scope_fail stop_the_others([&] { failed = true; });
    const auto cursor = reader_.cursor();
    catalog::CellReader cell_reader;
    while (const auto batch = failed ? std::nullopt : cursor->next()) {
      if (options_.stop.stop_requested()) throw catalog::Cancelled();
      if (visitor.on_batch) visitor.on_batch(worker, *batch);
      const auto& arrays = batch->rows->column_data();
      const auto& formats = formats_[batch->table];
      for (std::size_t column = 0; column < formats.size(); ++column) {
        catalog::Cells cells = cell_reader.read(*arrays[column], formats[column]);
        cells.ascii |= batch->ascii;
        visitor.on_cells(worker, column, cells);
      }
      if (options_.on_progress) options_.on_progress(batch->bytes, batch->rows->num_rows());
    }
  });
}

}  // namespace dovetail::profiler
