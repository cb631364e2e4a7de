#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/jobs/queue.h"
#include "joins/objects/naming.h"

namespace dovetail::daemon {
namespace {

using catalog::JobId;
using catalog::JobType;

Response list(const Call& call) {
  const catalog::JobFilter filter{call.choice<catalog::JobStatus>("status"),
                                  call.choice<JobType>("type")};
  return respond_with(call.gate.jobs(filter, call.page<JobId>()));
}

Response show(const Call& call) {
  return respond_with(call.gate.job(id_from<JobId>(call.id, "job")));
}

catalog::Task task_from(const Body& body, const catalog::Gate& gate) {
  catalog::Task task{choice_from<JobType>(body.text("type"), "type")};
  const bool on_source = task.type == JobType::crawl || task.type == JobType::infer_joins ||
                         (task.type == JobType::tag && body.has("source"));
  // Tags come from values that the store does not keep.
  task.incremental = task.type != JobType::tag && body.flag("incremental", on_source);
  if (on_source) {
    body.allow_only({"type", "source", "incremental"});
    task.source = body.text("source");
    return task;
  }
  task.resource = resource_from(body, "resource");
  if (task.type == JobType::refresh_join) {
    body.allow_only({"type", "resource", "join"});
    task.details.join = body.number("join");
  } else if (task.type == JobType::generate_view) {
    body.allow_only({"type", "resource", "target", "name"});
    task.source = body.text("target");
    task.details.view = body.text("name", gate.objects().show(*task.resource).object.name);
    joins::check_object_name(task.details.view);
  } else if (task.type == JobType::export_) {
    body.allow_only({"type", "resource", "fields"});
    task.details.fields = body.texts("fields");
  } else {
    body.allow_only({"type", "resource", "incremental"});
  }
  return task;
}

Response add(const Call& call) {
  return respond_queued(call, call.gate.request(task_from(Body(call.request.body), call.gate)));
}

Response cancel(const Call& call) {
  const catalog::Job job = call.gate.cancel(id_from<JobId>(call.id, "job"));
  call.services.queue.wake();
  return respond_with(job);
}

}  // namespace

std::vector<Route> job_routes() {
  return {
      {"GET",
       "/jobs",
       "Lists jobs, the newest first",
       list,
       {.query = "status=error&type=profile", .is_list = true, .answer = "Job[]"}},
      {"POST",
       "/jobs",
       "Queues a job",
       add,
       {.body = R"({"type": "profile", "resource": "ID"})", .audits_body = true, .answer = "Job"}},
      {"GET", "/jobs/{id}", "Shows a job", show, {.answer = "Job"}},
      {"POST", "/jobs/{id}/cancel", "Cancels a job", cancel},
  };
}

}  // namespace dovetail::daemon
