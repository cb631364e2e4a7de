#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace dovetail::catalog {

struct QueryLimits {
  // Of each query.
  unsigned threads = 1;
  std::uint64_t memory_bytes = std::uint64_t{1} << 30;
  std::uint64_t spill_bytes = std::uint64_t{20} << 30;
  std::chrono::seconds time = std::chrono::hours(1);
  std::string spill_folder;  // Each query gets a folder below it. Empty for no spilling.

  // Of the staged files that are kept between queries.
  std::uint64_t cache_bytes = std::uint64_t{10} << 30;

  // A join may make this many rows, or as many as its largest member has.
  std::uint64_t join_rows = 100'000'000;

  // Of a table that is fetched from its database for a query that cannot run there.
  std::uint64_t fetch_bytes = std::uint64_t{2} << 30;
};

// For how long a table that was fetched from its database is used again.
inline constexpr std::chrono::minutes fetched_lifetime{5};

}  // namespace dovetail::catalog
