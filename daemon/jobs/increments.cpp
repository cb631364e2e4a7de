#include "daemon/jobs/increments.h"

#include <algorithm>
#include <chrono>
#include <format>
#include <fstream>
#include <map>
#include "catalog/model/failure.h"
#include "catalog/query/sql.h"
#include "catalog/sources/collections/collection_reader.h"
#include "catalog/sources/entries.h"
#include "catalog/values/keys.h"
#include "profiler/statistics/archive.h"

namespace dovetail::daemon {
namespace {

using catalog::Entry;
using catalog::Part;
using profiler::Profiled;

// Hashes a file from its start, in steps.
class FileHash {
 public:
  explicit FileHash(const std::string& path) : in_(path, std::ios::binary) {
    XXH3_128bits_reset(&state_);
  }

  // Empty if the file is shorter.
  std::string up_to(std::uint64_t bytes) {
    std::string piece(256 << 10, '\0');
    while (done_ < bytes) {
      const std::uint64_t size = std::min<std::uint64_t>(piece.size(), bytes - done_);
      if (!in_.read(piece.data(), static_cast<std::streamsize>(size))) return "";
      XXH3_128bits_update(&state_, piece.data(), size);
      done_ += size;
    }
    const XXH128_hash_t hash = XXH3_128bits_digest(&state_);
    return std::format("{:016x}{:016x}", hash.high64, hash.low64);
  }

 private:
  XXH3_state_t state_{};
  std::ifstream in_;
  std::uint64_t done_ = 0;
};

Profiled go_on_with_file(const catalog::Connector& connector, const Entry& entry,
                         catalog::ReadOptions read, const profiler::PassOptions& pass,
                         Checkpoint& checkpoint) {
  FileHash hash(connector.file(entry.locator).value());
  const bool resumes = !checkpoint.covered.empty();
  if (resumes) {
    const Part& known = checkpoint.covered.front();
    if (known.bytes > entry.bytes || hash.up_to(known.bytes) != known.fingerprint)
      throw profiler::UnfitState();
    read.from_byte = known.bytes;
    read.from_line = checkpoint.reading.next_line;
  }
  Profiled profiled =
      profiler::profile(*connector.open(entry.locator, read), pass, &checkpoint.state);
  catalog::Reading& reading = profiled.profile.reading;
  if (resumes) {
    if (reading.dialect != checkpoint.reading.dialect) throw profiler::UnfitState();
    checkpoint.reading.add(reading);
    checkpoint.reading.bytes = reading.bytes;
    checkpoint.reading.next_line = reading.next_line;
    reading = checkpoint.reading;
  }
  checkpoint.covered.clear();
  if (reading.next_line > 0)
    checkpoint.covered.emplace_back("", hash.up_to(reading.bytes), reading.bytes);
  return profiled;
}

Profiled go_on_with_parts(const catalog::Connector& connector, const Entry& entry,
                          const catalog::ReadOptions& read, const profiler::PassOptions& pass,
                          Checkpoint& checkpoint) {
  std::map<std::string_view, std::string_view> known;
  for (const Part& part : checkpoint.covered) known[part.locator] = part.fingerprint;
  std::vector<Part> fresh = entry.parts;
  const std::size_t unchanged = std::erase_if(fresh, [&](const Part& part) {
    return known.contains(part.locator) && known[part.locator] == part.fingerprint;
  });
  if (unchanged < known.size() || fresh.empty()) throw profiler::UnfitState();
  Profiled profiled =
      profiler::profile(*open_parts(connector, fresh, read), pass, &checkpoint.state);
  if (unchanged > 0) {
    checkpoint.reading.add(profiled.profile.reading);
    profiled.profile.reading = checkpoint.reading;
    profiled.profile.reading.epoch = 0;  // The new files need not come last.
  }
  checkpoint.covered = entry.parts;
  return profiled;
}

// What it covers is the column's type and greatest value, and the day of the last full read.
Profiled go_on_by_watermark(const catalog::Connector& connector, const Entry& entry,
                            catalog::ReadOptions read, const profiler::PassOptions& pass,
                            Checkpoint& checkpoint) {
  constexpr std::uint64_t days_between_full_reads = 7;
  const std::uint64_t today =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::days(1);
  const std::string& column = entry.details.overrides.watermark.value();
  const std::string basis = catalog::with_overrides("", entry.details.overrides);
  std::uint64_t full_day = today;
  if (!checkpoint.covered.empty()) {
    const Part& mark = checkpoint.covered.front();
    full_day = mark.bytes;
    if (today - full_day >= days_between_full_reads ||
        checkpoint.covered.back().fingerprint != basis)
      throw profiler::UnfitState();
    read.watermark = {column, catalog::enum_named<catalog::ColumnType>(mark.locator).value(),
                      mark.fingerprint};
  }
  Profiled profiled =
      profiler::profile(*open_entry(connector, entry, read), pass, &checkpoint.state);
  const auto& columns = profiled.profile.columns;
  const auto found =
      std::ranges::find(columns, entry.details.overrides.catalog_name(column).value_or(""),
                        &catalog::ColumnProfile::name);
  if (found == columns.end() ||
      (!is_numeric(found->type) && found->type != catalog::ColumnType::date &&
       found->type != catalog::ColumnType::timestamp)) {
    throw catalog::Failure("its watermark must be a column of numbers, dates or timestamps");
  }
  checkpoint.covered.clear();
  if (found->max)
    checkpoint.covered = {{std::string(name_of(found->type)), *found->max, full_day}, {"", basis}};
  catalog::Reading& reading = profiled.profile.reading;
  reading.is_approximate = read.watermark.has_value();
  if (!read.watermark) return profiled;
  reading.bytes += checkpoint.reading.bytes;
  reading.warnings.emplace_back(
      "it is approximate: only rows above its watermark were read, which misses updates and "
      "deletes until the next full profile");
  return profiled;
}

// Calls `work`, and if the checkpoint turns out not to fit, again without it.
template <class Work>
auto or_from_the_start(Checkpoint& checkpoint, const Work& work) try {
  return work();
} catch (const profiler::UnfitState&) {
  checkpoint = {};
  return work();
}

// The first stands for the joins and the types, and each other for a member and its rows.
std::vector<Part> basis_of(const joins::Joined& object) {
  std::string query =
      to_sql(object.plan(object.columns(), catalog::Session::name_of), catalog::SqlDialect::duckdb);
  for (const catalog::ObjectColumn& column : object.columns()) query += name_of(column.type);
  std::vector<Part> parts{{"", query}};
  for (const auto& [id, table] : object.tables)
    parts.emplace_back("", std::to_string(table.tagged.profile.reading.epoch),
                       table.tagged.profile.rows);
  return parts;
}

joins::Growth growth_since(const joins::Joined& object, Checkpoint& checkpoint) {
  joins::Growth growth{&checkpoint.state};
  if (checkpoint.covered.empty()) return growth;
  const std::vector<Part> now = basis_of(object);
  if (!std::ranges::equal(now, checkpoint.covered, {}, &Part::fingerprint, &Part::fingerprint))
    throw profiler::UnfitState();
  for (std::size_t index = 0; const auto& [id, table] : object.tables) {
    const std::uint64_t known_rows = checkpoint.covered[++index].bytes;
    if (known_rows == now[index].bytes) continue;
    if (growth.member || known_rows > now[index].bytes || !joins::can_grow_by(object.graph, id))
      throw profiler::UnfitState();
    growth = {growth.state, id, known_rows};
  }
  if (!growth.member) throw profiler::UnfitState();
  return growth;
}

}  // namespace

bool is_worth_a_checkpoint(const catalog::Connector& connector, const Entry& entry) {
  // Below this size, reading a file again is quicker than keeping a checkpoint.
  constexpr std::uint64_t least_bytes = 1 << 20;
  if (!entry.details.path.empty()) return entry.details.overrides.watermark.has_value();
  if (entry.details.overrides != catalog::Overrides()) return false;
  return entry.parts.empty()
             ? entry.format == "csv" && entry.bytes >= least_bytes && connector.file(entry.locator)
             : !entry.is_snapshots;
}

Profiled profile_grown_entry(const catalog::Connector& connector, const Entry& entry,
                             const catalog::ReadOptions& read, const profiler::PassOptions& pass,
                             Checkpoint& checkpoint) {
  return or_from_the_start(checkpoint, [&] {
    if (!entry.details.path.empty())
      return go_on_by_watermark(connector, entry, read, pass, checkpoint);
    return entry.parts.empty() ? go_on_with_file(connector, entry, read, pass, checkpoint)
                               : go_on_with_parts(connector, entry, read, pass, checkpoint);
  });
}

joins::ProfiledObject profile_grown_object(const joins::Joined& object, catalog::Engine& engine,
                                           const profiler::PassOptions& pass,
                                           Checkpoint& checkpoint) {
  auto result = or_from_the_start(checkpoint, [&] {
    return joins::profile_object(object, engine, pass, growth_since(object, checkpoint));
  });
  checkpoint.covered = basis_of(object);
  return result;
}

}  // namespace dovetail::daemon
