#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>
#include "catalog/model/job.h"
#include "catalog/model/source.h"
#include "catalog/sources/connector.h"
#include "catalog/store/resources.h"
#include "daemon/jobs/outcomes.h"
#include "daemon/jobs/progress.h"

namespace dovetail::daemon {

class Scratch;

struct PipelineOptions {
  unsigned threads = 1;
  std::stop_token stop;
  std::function<std::unique_ptr<catalog::Connector>(const std::string&)> connect = catalog::connect;
  catalog::QueryLimits limits;
  const Scratch* scratch = nullptr;  // Without one, whatever has changed is read whole.
  std::size_t most_versions = 30;    // Of each resource's history.
};

// One run of the work behind `scan` and every job: list the sources, profile and tag what is new or
// changed, then infer the joins that this may affect. A source or resource that fails does so
// alone, and its error is stored with it. Runs on different sources may share a store.
class Pipeline {
 public:
  Pipeline(catalog::Store& store, PipelineOptions options)
      : store_(store), options_(std::move(options)) {}

  // These throw catalog::Cancelled, keeping what was finished, or catalog::Failure if the store
  // fails.
  void run(std::span<const catalog::Task> tasks);
  void infer_joins();

  [[nodiscard]] Progress& progress() { return progress_; }

  // Some resource failed in a way that may pass.
  [[nodiscard]] bool met_passing_fault() const { return met_passing_fault_; }

 private:
  struct Wanted {
    catalog::Readable resource;
    bool incremental = true;
    std::optional<profiler::Profiled> shared_pass;
    bool reads_alone = false;
  };

  std::vector<catalog::Readable> crawl(const catalog::Source& source, bool trusts_emptiness);
  void profile_all(std::vector<Wanted> wanted);
  // These are for the first of `wanted`. Those after it may share its pass.
  Outcome profile_first(std::span<Wanted> wanted, unsigned threads);
  void read(std::span<Wanted> wanted, const profiler::PassOptions& pass, Outcome& outcome);
  void share_pass(std::span<Wanted> wanted, const profiler::PassOptions& pass);
  [[nodiscard]] catalog::ReadOptions read_options(const catalog::Readable& resource) const;

  catalog::Store& store_;
  PipelineOptions options_;
  std::map<std::string, std::unique_ptr<catalog::Connector>> connectors_;  // By source.
  Progress progress_;
  std::atomic<bool> met_passing_fault_ = false;
};

}  // namespace dovetail::daemon
