#include "daemon/jobs/outcomes.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include "catalog/model/mask.h"
#include "catalog/store/column_tags.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/encoding.h"
#include "catalog/store/findings.h"
#include "catalog/store/history.h"
#include "catalog/store/lineage.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"
#include "catalog/values/keys.h"
#include "profiler/findings/compare.h"
#include "profiler/tags/table_tags.h"

namespace dovetail::daemon {
namespace {

constexpr std::size_t most_bytes = 8 << 20;
constexpr auto longest_wait = std::chrono::seconds(1);

void save(catalog::Database& database, Outcome outcome, std::size_t most_versions) {
  const catalog::Readable& resource = *outcome.resource;
  if (find_source(database, resource.source).value().removed) return;
  if (outcome.error) return save_failure(database, resource.id, *outcome.error);
  if (outcome.entry != resource.entry) save_entry(database, resource.source, outcome.entry);
  const catalog::Summary summary = std::move(outcome.record.summary);
  save_profile(database, resource.id, outcome.entry.fingerprint, std::move(outcome.record));
  // Where the source cannot tell versions apart, their figures do.
  const bool is_volatile = outcome.entry.details.is_volatile;
  const std::string version =
      outcome.entry.fingerprint +
      (is_volatile ? std::to_string(catalog::bytes_key(encode(summary))) : "");
  const auto before = add_version(database, resource.id, version, summary, most_versions);
  if (before && is_volatile) outdate_derived(database, resource.id);
  // What changes in a view is found in its tables.
  if (!before || resource.entry.is_view) return;
  for (catalog::Finding& finding : profiler::compare(*before, summary)) {
    finding.source = resource.source;
    finding.resource = resource.id;
    finding.basis = version;
    raise_finding(database, finding);
  }
}

// Before anything is stored. A tag that a steward rejected hides nothing.
void mask_sensitive(catalog::TaggedProfile& tagged, catalog::Store& store, access::ResourceId id) {
  std::optional<std::map<std::string, std::vector<catalog::ColumnTag>>> known;
  for (auto [column, tags] : std::views::zip(tagged.profile.columns, tagged.tags)) {
    for (const catalog::ColumnTag& tag : tags) {
      if (tag.sensitivity != catalog::Sensitivity::high) continue;
      if (!known)
        known = store.read([&](catalog::Database& database) { return find_tags(database, id); });
      const auto rejects = [&](const catalog::ColumnTag& other) {
        return other.name == tag.name && other.state == catalog::ReviewState::rejected;
      };
      if (std::ranges::none_of((*known)[column.name], rejects)) mask(column);
    }
  }
}

}  // namespace

void OutcomeWriter::add(Outcome outcome) {
  {
    const std::scoped_lock lock(mutex_);
    batch_bytes_ += outcome.record.bytes;
    batch_.push_back(std::move(outcome));
    if (batch_bytes_ < most_bytes && Clock::now() - last_flush_ < longest_wait) return;
  }
  flush();
}

void OutcomeWriter::flush() {
  std::vector<Outcome> batch;
  {
    const std::scoped_lock lock(mutex_);
    batch.swap(batch_);
    batch_bytes_ = 0;
    last_flush_ = Clock::now();
  }
  if (batch.empty()) return;
  store_.write([&](catalog::Database& database) {
    std::vector<access::ResourceId> saved;
    for (Outcome& outcome : batch) {
      saved.push_back(outcome.resource->id);
      save(database, std::move(outcome), most_versions_);
    }
    derive_tags(database, saved);
  });
}

catalog::ProfileRecord tag_and_record(profiler::Profiled profiled, unsigned threads,
                                      catalog::Store& store, access::ResourceId id) {
  catalog::TaggedProfile tagged =
      profiler::tag_table(std::move(profiled.profile), profiled.specimens, threads);
  mask_sensitive(tagged, store, id);
  catalog::Summary summary = profiler::summary_of(tagged, profiled.sketches);
  catalog::ProfileRecord record = make_record(std::move(tagged), std::move(profiled.sketches));
  record.summary = std::move(summary);
  return record;
}

}  // namespace dovetail::daemon
