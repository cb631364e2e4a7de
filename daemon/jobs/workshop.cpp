#include "daemon/jobs/workshop.h"

#include "catalog/store/findings.h"
#include "catalog/store/jobs.h"
#include "catalog/store/sources.h"

namespace dovetail::daemon {
namespace {

using catalog::Database;

constexpr std::uint64_t most_jobs = 10'000;

}  // namespace

Workshop::Workshop(catalog::Store& catalog_store, const std::filesystem::path& cache_folder,
                   const Settings& all)
    : store(catalog_store),
      settings(all.jobs),
      schemas(all.schemas),
      engine(cache_folder, all.query),
      scratch(cache_folder, all.query.cache_bytes) {
  store.write([&](Database& database) {
    for (const access::ResourceId id : scratch.take_notes()) count_crash(database, id);
    recover_jobs(database);
  });
}

void Workshop::erase(std::span<const access::ResourceId> purged) {
  store.read([&](Database& database) {
    for (const access::ResourceId id : purged) {
      scratch.forget(id);
      std::filesystem::remove_all(scratch.copies_folder(id));
      if (const auto resource = find_readable(database, id))
        engine.forget(find_source(database, resource->source).value().location,
                      resource->entry.locator);
    }
  });
  owes_scrub_ = true;
  prune();
}

void Workshop::prune() {
  store.write([&](Database& database) {
    prune_jobs(database, settings.keep_days, most_jobs);
    prune_findings(database, settings.keep_days);
    for (const access::ResourceId id : scratch.objects_with_copies()) {
      if (!find_readable(database, id)) std::filesystem::remove_all(scratch.copies_folder(id));
    }
    for (const catalog::JobId id : scratch.exports()) {
      if (!find_job(database, id)) std::filesystem::remove(scratch.export_file(id));
    }
  });
  if (owes_scrub_.exchange(false) && !store.scrub()) owes_scrub_ = true;
}

}  // namespace dovetail::daemon
