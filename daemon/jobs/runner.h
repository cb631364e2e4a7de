#pragma once

#include <optional>
#include <stop_token>
#include "catalog/model/data_object.h"
#include "catalog/model/job.h"
#include "daemon/jobs/pipeline.h"
#include "daemon/jobs/workshop.h"

namespace dovetail::daemon {

// Does the work of one job.
class Runner {
 public:
  Runner(Workshop& workshop, const std::stop_token& stop);

  // Returns the resource that it made, if any. Throws catalog::Failure if what the task is about
  // could not be read, or catalog::Cancelled. A crawl outlives the resources that fail.
  std::optional<access::ResourceId> run(const catalog::Task& task, catalog::JobId job = {});

  [[nodiscard]] Progress& progress() { return pipeline_.progress(); }

 private:
  void read(const catalog::Task& task);
  void infer_joins(const catalog::Task& task);
  void export_rows(const catalog::Task& task, const catalog::ObjectDefinition& definition,
                   catalog::JobId job);
  void catch_up(const std::vector<access::ResourceId>& members);
  void profile_object(const catalog::Task& task, const catalog::JoinGraph& graph);
  void refresh_join(const catalog::Task& task, const catalog::JoinGraph& graph);
  access::ResourceId generate_view(const catalog::Task& task,
                                   const catalog::ObjectDefinition& definition);

  Workshop& workshop_;
  catalog::Store& store_;
  catalog::Engine& engine_;
  std::stop_token stop_;
  Pipeline pipeline_;
};

}  // namespace dovetail::daemon
