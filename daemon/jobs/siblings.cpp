#include "daemon/jobs/siblings.h"

#include <arrow/type.h>
#include "catalog/sources/entries.h"
#include "profiler/statistics/budget.h"

namespace dovetail::daemon {
namespace {

// The memory that the state of a table may take, counted in keys.
std::uint64_t weight_of(const catalog::Reader& reader) {
  constexpr std::uint64_t sketches_of_a_column = 64 << 10;
  const std::size_t width = reader.schema()->num_fields();
  const std::uint64_t rows = reader.expected_rows();
  return width *
         (sketches_of_a_column + std::min(rows, profiler::Budget::of(width, rows).proof_rows));
}

}  // namespace

bool are_siblings(const catalog::Entry& one, const catalog::Entry& other) {
  return one.format.starts_with("json") && one.parts.empty() && other.parts.empty() &&
         catalog::split_locator(one.locator).first == catalog::split_locator(other.locator).first;
}

std::vector<profiler::Profiled> profile_siblings(const catalog::Connector& connector,
                                                 std::span<const catalog::Entry* const> entries,
                                                 const catalog::ReadOptions& read,
                                                 const profiler::PassOptions& pass) {
  constexpr std::uint64_t most_weight = 12 << 20;
  std::vector<std::unique_ptr<catalog::Reader>> owned;
  std::vector<catalog::Reader*> readers;
  std::uint64_t weight = 0;
  for (const catalog::Entry* entry : entries) {
    if (as_it_is_now(connector, *entry).fingerprint != entry->fingerprint) return {};
    auto reader = open_entry(connector, *entry, read);
    weight += weight_of(*reader);
    if (!readers.empty() && (weight > most_weight || !readers.front()->take_along(*reader))) break;
    readers.push_back(owned.emplace_back(std::move(reader)).get());
  }
  if (readers.size() < 2) return {};
  return profiler::profile_together(readers, pass);
}

}  // namespace dovetail::daemon
