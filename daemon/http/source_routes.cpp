#include "catalog/sources/collections/grouping.h"
#include "catalog/sources/inventory.h"
#include "catalog/sources/selection.h"
#include "catalog/sources/url.h"
#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/jobs/queue.h"
#include "daemon/json/care.h"
#include "daemon/json/overrides.h"

namespace dovetail::daemon {
namespace {

using catalog::Source;

Source changed(Source source, const Body& body) {
  body.allow_only({"name", "path", "include", "exclude", "separate", "together", "snapshots",
                   "additive", "overrides", "schema", "schedule", "time_zone"});
  if (source.location.empty() || body.has("path")) {
    const std::string path = body.text("path");
    if ((!path.starts_with('/') && !catalog::Url::is_one(path)) || path.contains('\0'))
      throw Refusal("path must be a URL, or an absolute path on the daemon's machine");
    if (catalog::Url::holds_password(path))
      throw Refusal(
          "no password is stored; end the URL in ?password_variable=NAME or ?password_file=PATH");
    source.location = catalog::location_of(path);
  }
  if (source.name.empty()) source.name = body.text("name", catalog::name_for(source.location));
  if (body.text("name", source.name) != source.name) throw Refusal("a name cannot be changed");
  const auto take = [&](const char* name, std::vector<std::string>& patterns) {
    if (body.has(name)) patterns = body.texts(name);
  };
  take("include", source.options.include);
  take("exclude", source.options.exclude);
  take("separate", source.options.separate);
  take("together", source.options.together);
  take("snapshots", source.options.snapshots);
  take("additive", source.options.additive);
  source.options.schema = body.text("schema", source.options.schema);
  if (body.has("overrides"))
    source.options.overrides = overrides_from(body.json_of_object("overrides"));
  check_patterns(source.options);
  return source;
}

catalog::Listing tested(const Source& source) try {
  return list_selected(*catalog::connect(source.location), source.options);
} catch (const catalog::Failure& failure) {
  throw Refusal(std::string("the source does not work: ") + failure.what());
}

Response save(const Call& call) {
  const bool is_new = call.id.empty();
  call.gate.setup().require_administrator();
  const Body body(call.request.body);
  const Source source =
      changed(is_new ? Source() : call.gate.setup().source(std::string(call.id)), body);
  if (body.has("time_zone") && !body.has("schedule"))
    throw Refusal("give the schedule with its time_zone");
  const auto timing = timing_from(body.text("schedule", ""), body.text("time_zone", ""));
  if (is_new || body.has("path")) tested(source);
  return respond_queued(
      call, call.gate.setup().save(source, is_new, is_new || body.has("schedule"), timing));
}

Response dry_run(const Call& call) {
  call.gate.setup().require_administrator();
  const Source source = changed({}, Body(call.request.body));
  catalog::Listing listing = tested(source);
  catalog::GroupingMemory memory;
  take_inventory(listing, *catalog::connect(source.location), source, {}, memory,
                 {.stop = call.services.stop});
  return respond_with(listing);
}

Response list(const Call& call) { return respond_with(call.gate.sources()); }

Response remove(const Call& call) {
  call.services.workshop.erase(call.gate.setup().remove(std::string(call.id)));
  call.services.queue.wake();
  return {.status = Status::no_content};
}

Response list_schedules(const Call& call) { return respond_with(call.gate.setup().schedules()); }

Response add_schedule(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"source", "resource", "schedule", "time_zone"});
  const auto timing = timing_from(body.text("schedule"), body.text("time_zone", ""));
  if (!timing || body.has("source") == body.has("resource"))
    throw Refusal("give a schedule, and either a source or a resource");
  catalog::Task task{.source = body.text("source", "")};
  if (body.has("resource"))
    task = {.type = catalog::JobType::profile, .resource = resource_from(body, "resource")};
  return respond_created(call.gate.setup().add_schedule(task, *timing));
}

Response remove_schedule(const Call& call) {
  call.gate.setup().remove_schedule(id_from<catalog::ScheduleId>(call.id, "schedule"));
  return {.status = Status::no_content};
}

}  // namespace

std::vector<Route> source_routes() {
  return {
      {"GET", "/sources", "Lists the sources", list, {.answer = "Source[]"}},
      {"POST",
       "/sources",
       "Tests a source, adds it and crawls it",
       save,
       {.body = R"({"name": "NAME", "path": "PATH", "exclude": ["tmp"]})", .answer = "Job"}},
      {"POST",
       "/sources/dry-run",
       "Shows what a source would give",
       dry_run,
       {.body = R"({"path": "PATH"})"}},
      {"PATCH",
       "/sources/{id}",
       "Changes a source, by name, and crawls it",
       save,
       {.body = R"({"schedule": "0 3 * * *", "time_zone": "Europe/Paris"})", .answer = "Job"}},
      {"DELETE", "/sources/{id}", "Stops reading a source, and erases its values", remove},
      {"GET", "/schedules", "Lists the schedules", list_schedules, {.answer = "Schedule[]"}},
      {"POST",
       "/schedules",
       "Adds a schedule",
       add_schedule,
       {.body = R"({"resource": "ID", "schedule": "6h"})", .audits_body = true}},
      {"DELETE", "/schedules/{id}", "Deletes a schedule", remove_schedule},
  };
}

}  // namespace dovetail::daemon
