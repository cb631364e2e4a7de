#pragma once

#include <atomic>
#include <span>
#include "catalog/query/engine.h"
#include "catalog/store/store.h"
#include "daemon/jobs/scratch.h"
#include "daemon/settings/settings.h"

namespace dovetail::daemon {

// What jobs work with. The store must outlive it.
struct Workshop {
  // Takes stock of what a crash has left: unfinished jobs, and the files that were being read.
  Workshop(catalog::Store& catalog_store, const std::filesystem::path& cache_folder,
           const Settings& all);

  // Erases what the caches and the store's log hold of resources that were purged.
  void erase(std::span<const access::ResourceId> purged);

  // Removes old jobs and findings, and the files of jobs and resources that are gone. Empties the
  // store's log if `erase` could not.
  void prune();

  catalog::Store& store;
  JobSettings settings;
  Schemas schemas;
  catalog::Engine engine;
  Scratch scratch;

 private:
  std::atomic<bool> owes_scrub_ = false;
};

}  // namespace dovetail::daemon
