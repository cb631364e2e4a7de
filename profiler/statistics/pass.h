#pragma once

#include <functional>
#include <span>
#include "catalog/values/cell.h"
#include "profiler/statistics/profiler.h"

namespace dovetail::profiler {

// One pass over a reader by several workers, which get its values column by column.
class Pass {
 public:
  // Calls for one worker, which is numbered from 0, come from one thread.
  struct Visitor {
    std::function<void(std::size_t worker, const catalog::Batch&)> on_batch;
    std::function<void(std::size_t worker, std::size_t column, const catalog::Cells&)> on_cells;
  };

  // The first reader has taken the others along.
  Pass(std::vector<catalog::Reader*> readers, const PassOptions& options);

  [[nodiscard]] std::span<const catalog::CellFormat> formats(std::size_t table = 0) const {
    return formats_[table];
  }
  [[nodiscard]] unsigned workers() const { return workers_; }

  // Throws catalog::Failure or catalog::Cancelled.
  void run(const Visitor& visitor);

 private:
  catalog::Reader& reader_;
  const PassOptions& options_;
  std::vector<std::vector<catalog::CellFormat>> formats_;  // For each reader.
  unsigned workers_;
};

}  // namespace dovetail::profiler
