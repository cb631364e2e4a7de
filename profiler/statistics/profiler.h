#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>
#include "catalog/model/key_sketch.h"
#include "catalog/model/profile.h"
#include "catalog/sources/reader.h"

namespace dovetail::profiler {

struct PassOptions {
  unsigned threads = 1;
  std::stop_token stop;
  // Told how many more were read. Called from any of the threads.
  std::function<void(std::uint64_t bytes, std::uint64_t rows)> on_progress;
  std::chrono::seconds statement_time =
      catalog::QueryLimits().time;  // Where a database does the work.
};

// The vectors run parallel to `profile.columns`.
struct Profiled {
  catalog::Profile profile;
  std::vector<catalog::KeySketch> sketches;
  // Up to 256 different values from all over each column, for tagging. Long ones are cut short.
  std::vector<std::vector<catalog::Value>> specimens;
  std::vector<bool> are_untyped;  // Their values decided their types.
};

// All that a pass has learnt, so that another can go on from there with more rows.
struct PassState {
  std::uint64_t rows = 0;
  std::string budget;
  std::vector<std::string> columns;  // Empty before the first pass.
};

// Profiles every row in one pass, in bounded memory. The result is the same for any number of
// threads. Throws catalog::Failure or catalog::Cancelled.
//
// With `carried`, the profile is also of the rows that made it, and it is brought up to date.
// Throws UnfitState if those had other columns.
Profiled profile(catalog::Reader& reader, const PassOptions& options = {},
                 PassState* carried = nullptr);

// The same for several readers in one pass. The first has taken the others along.
std::vector<Profiled> profile_together(const std::vector<catalog::Reader*>& readers,
                                       const PassOptions& options);

std::vector<catalog::CandidateKey> find_keys(const std::vector<catalog::ColumnProfile>& columns);

}  // namespace dovetail::profiler
