#include "daemon/jobs/pipeline.h"

#include <algorithm>
#include <format>
#include <ranges>
#include "catalog/sources/entries.h"
#include "catalog/sources/inventory.h"
#include "catalog/sources/parallel.h"
#include "catalog/sources/selection.h"
#include "catalog/store/overrides.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"
#include "daemon/jobs/attempt.h"
#include "daemon/jobs/increments.h"
#include "daemon/jobs/profile_entry.h"
#include "daemon/jobs/siblings.h"

namespace dovetail::daemon {
namespace {

using catalog::Database;
using catalog::Readable;
using catalog::Task;

// From this size, a file has enough batches to keep all threads busy.
constexpr std::uint64_t large_file_bytes = 4 << 20;

constexpr std::uint64_t most_crashes = 2;
constexpr int most_reads = 3;  // Of a file that keeps changing.

bool asks_for(const Task& task, const Readable& resource) {
  if (task.source != resource.source || task.resource.value_or(resource.id) != resource.id)
    return false;
  const catalog::EntryDetails& details = resource.entry.details;
  if (!task.resource && details.on_request) return false;
  // One that follows a watermark is due for a full read now and then, whether or not it has grown.
  return !task.incremental || !resource.current ||
         (!task.resource && (details.is_volatile || details.overrides.watermark));
}

}  // namespace

void Pipeline::run(std::span<const Task> tasks) {
  std::vector<Wanted> wanted;
  for (const catalog::Source& source : store_.read(catalog::list_sources)) {
    if (source.removed || !std::ranges::contains(tasks, source.name, &Task::source)) continue;
    connectors_[source.name] = options_.connect(source.location);
    const auto is_full_crawl = [&](const Task& task) {
      return task.source == source.name && !task.resource && !task.incremental;
    };
    for (Readable& resource : crawl(source, std::ranges::any_of(tasks, is_full_crawl))) {
      const auto task =
          std::ranges::find_if(tasks, [&](const Task& each) { return asks_for(each, resource); });
      // Asking for this one by name gives it another chance.
      if (task != tasks.end() && task->resource && !task->incremental)
        resource.crashes = std::min<std::uint64_t>(resource.crashes, 1);
      if (task != tasks.end()) wanted.emplace_back(std::move(resource), task->incremental);
    }
  }
  profile_all(std::move(wanted));
  infer_joins();
}

// Lists the source, and returns what it holds.
std::vector<Readable> Pipeline::crawl(const catalog::Source& source, bool trusts_emptiness) {
  if (options_.stop.stop_requested()) throw catalog::Cancelled();
  const std::vector<Readable> known =
      store_.read([&](Database& database) { return list_readable(database, source.name); });
  const catalog::FileSchemas schemas =
      store_.read([&](Database& database) { return find_file_schemas(database, source.name); });
  const auto overrides =
      store_.read([&](Database& database) { return list_overrides(database, source.name); });
  catalog::GroupingMemory memory{schemas};
  for (const Readable& resource : known) memory.resources.push_back(resource.entry);
  catalog::Listing listing;
  const auto error = attempt([&] {
    const catalog::Connector& connector = *connectors_.at(source.name);
    listing = list_selected(connector, source.options);
    if (trusts_emptiness) listing.empty_folders.clear();
    if (!known.empty() && std::ranges::contains(listing.empty_folders, "")) {
      throw catalog::Failure(
          "it is empty, as if it were not mounted; if all its files are really gone, run a full "
          "crawl");
    }
    take_inventory(listing, connector, source, overrides, memory, read_options({}));
  });
  return store_.write([&](Database& database) -> std::vector<Readable> {
    if (error) record_outage(database, source.name, *error);
    if (error || find_source(database, source.name).value().removed) return {};
    save_file_schemas(database, source.name, schemas, memory.schemas);
    return record_listing(database, source.name, listing, known)
               ? list_readable(database, source.name)
               : known;
  });
}

catalog::ReadOptions Pipeline::read_options(const Readable& resource) const {
  return {.view_files = resource.view_files, .limits = options_.limits, .stop = options_.stop};
}

// Small files go first, one to a thread, so that most of the catalog appears soon. Then each large
// file has all threads, which keeps only one large profile in memory. One that was being read in a
// crash is read alone too, so that a second crash has one suspect.
void Pipeline::profile_all(std::vector<Wanted> wanted) {
  const auto bytes = [](const Wanted& each) { return each.resource.entry.bytes; };
  progress_.resources_total += wanted.size();
  for (const Wanted& each : wanted) progress_.bytes_total += bytes(each);
  progress_.stage = Progress::Stage::profiling;

  std::ranges::stable_sort(wanted, std::greater(), bytes);
  const std::span small(std::ranges::stable_partition(wanted, [&](const Wanted& each) {
    return bytes(each) >= large_file_bytes || each.resource.crashes > 0;
  }));
  const std::span large = std::span(wanted).first(wanted.size() - small.size());

  OutcomeWriter writer(store_, options_.most_versions);
  try {
    catalog::parallel_for(small.size(), options_.threads, [&](std::size_t index) {
      const auto spare = static_cast<unsigned>(options_.threads / small.size());
      writer.add(profile_first(small.subspan(index, 1), std::max(spare, 1U)));
    });
  } catch (const catalog::Cancelled&) {
    writer.flush();
    throw;
  }
  writer.flush();
  std::ranges::reverse(large);
  for (std::size_t index = 0; index < large.size(); ++index) {
    writer.add(profile_first(large.subspan(index), options_.threads));
    writer.flush();
  }
  if (options_.scratch != nullptr && !wanted.empty()) options_.scratch->trim();
}

Outcome Pipeline::profile_first(std::span<Wanted> wanted, unsigned threads) {
  if (options_.stop.stop_requested()) throw catalog::Cancelled();
  const Readable& resource = wanted.front().resource;
  std::atomic<std::uint64_t> bytes_read = 0;
  const auto on_progress = [&](std::uint64_t bytes, std::uint64_t rows) {
    // A packed file gives more bytes than it has.
    const std::uint64_t left =
        resource.entry.bytes - std::min(resource.entry.bytes, bytes_read.fetch_add(bytes));
    progress_.bytes_done += std::min(bytes, left);
    progress_.rows_read += rows;
  };
  Outcome outcome{&resource};
  outcome.error = attempt([&] {
    if (resource.crashes >= most_crashes)
      throw catalog::Failure(
          "it is set aside until it changes, since the process ended twice while reading it");
    for (int reads = 1;; ++reads) {
      try {
        return read(wanted, {threads, options_.stop, on_progress, options_.limits.time}, outcome);
      } catch (const catalog::Passing&) {
        if (reads < most_reads) continue;
        met_passing_fault_ = true;
        throw;
      }
    }
  });
  progress_.bytes_done += resource.entry.bytes - std::min(resource.entry.bytes, bytes_read.load());
  ++progress_.resources_done;
  if (outcome.error) ++progress_.resources_failed;
  // A view may be hidden from someone who reads all else in its source.
  if (outcome.error && !resource.entry.is_view)
    progress_.log(std::format("{}: {}", resource.entry.name, *outcome.error));
  return outcome;
}

void Pipeline::read(std::span<Wanted> wanted, const profiler::PassOptions& pass, Outcome& outcome) {
  const Readable& resource = wanted.front().resource;
  const catalog::Connector& connector = *connectors_.at(resource.source);
  const Scratch* scratch = options_.scratch;
  const auto note = scratch != nullptr ? scratch->note_reading(resource.id) : nullptr;
  outcome.entry = as_it_is_now(connector, resource.entry);
  std::optional<Checkpoint> checkpoint;
  if (scratch != nullptr && is_worth_a_checkpoint(connector, outcome.entry))
    checkpoint = (wanted.front().incremental ? scratch->load(resource.id) : std::nullopt)
                     .value_or(Checkpoint());
  if (!wanted.front().shared_pass && !wanted.front().reads_alone) share_pass(wanted, pass);
  HeadStart start{checkpoint ? &*checkpoint : nullptr,
                  std::exchange(wanted.front().shared_pass, {})};
  if (outcome.entry.fingerprint != resource.entry.fingerprint) start.shared_pass.reset();
  auto profiled =
      profile_entry(connector, outcome.entry, read_options(resource), pass, std::move(start));
  if (checkpoint && !checkpoint->covered.empty())
    scratch->save(resource.id, *std::move(checkpoint));
  outcome.record = tag_and_record(std::move(profiled), pass.threads, store_, resource.id);
}

void Pipeline::share_pass(std::span<Wanted> wanted, const profiler::PassOptions& pass) {
  const Readable& first = wanted.front().resource;
  std::vector<const catalog::Entry*> entries;
  for (const Readable& each : wanted | std::views::transform(&Wanted::resource)) {
    if (each.source != first.source || each.crashes > 0 || !are_siblings(first.entry, each.entry))
      break;
    entries.push_back(&each.entry);
  }
  if (entries.size() < 2) return;
  try {
    auto results =
        profile_siblings(*connectors_.at(first.source), entries, read_options(first), pass);
    for (auto [each, profiled] : std::views::zip(wanted, results))
      each.shared_pass = std::move(profiled);
  } catch (const catalog::Failure&) {
    // So that each fails alone.
    for (Wanted& each : wanted.first(entries.size())) each.reads_alone = true;
  }
}

}  // namespace dovetail::daemon
