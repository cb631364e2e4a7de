#include "catalog/model/failure.h"
#include "daemon/client/displays.h"
#include "daemon/terminal/print.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

json::object subject_from(Invocation& call) {
  if (call.has("--source") == call.has("--resource"))
    throw catalog::Invalid("give either --source or --resource");
  return call.has("--source") ? json::object{{"source", call.one("--source")}}
                              : json::object{{"resource", call.id_of(call.one("--resource"))}};
}

void run_job(Invocation& call) {
  json::object task = subject_from(call);
  task["type"] = call.one("TYPE");
  show_job(call, call.run_job(task));
}

void list_jobs(Invocation& call) {
  call.show_list(call.client.list("/jobs?" + call.query({"status", "type"})),
                 {{"id", "/id"},
                  {"type", "/type"},
                  {"source", "/source"},
                  {"status", "/status"},
                  {"created", "/created_at"},
                  {"error", "/error"}});
}

std::string by_id(const Invocation& call, const char* list) {
  return std::string(list) + '/' + escaped(call.one("ID"));
}

void add_schedule(Invocation& call) {
  json::object wanted = subject_from(call);
  wanted["schedule"] = call.one("WHEN");
  wanted["time_zone"] = call.one("--time-zone");
  const json::value schedule = call.client.send("POST", "/schedules", wanted);
  call.say(schedule, "It runs next at " + text_at(schedule, "/next_run") + '.');
}

void list_schedules(Invocation& call) {
  call.show_list(call.client.list("/schedules"), {{"id", "/id"},
                                                  {"source", "/source"},
                                                  {"resource", "/resource"},
                                                  {"schedule", "/schedule"},
                                                  {"time zone", "/time_zone"},
                                                  {"next run", "/next_run"}});
}

void list_findings(Invocation& call) {
  call.show_list(call.client.list("/findings?" + call.query({"kind", "source"}) +
                                  (call.has("--all") ? "&state=all" : "")),
                 finding_columns());
}

void check(Invocation& call) {
  const json::array findings = call.client.list("/findings");
  call.show_list(findings, finding_columns());
  if (!call.has("--acknowledge") && !findings.empty())
    throw catalog::Failure(counted(findings.size(), "open finding"));
  for (const json::value& finding : findings)
    call.client.send("POST", "/findings/" + text_at(finding, "/id") + "/acknowledge");
}

}  // namespace

Command check_command() { return {.run = check}; }

std::vector<CommandGroup> upkeep_commands() {
  const Parameter id{"ID", "As the list shows it", Takes::required};
  const Parameter source{"--source", "A source"};
  const Parameter resource{"--resource", "Or a resource"};
  return {
      {"job",
       "Run, list and cancel jobs",
       {
           {"run",
            "Run a job, and wait for it",
            {{"TYPE", "crawl, profile, tag, infer_joins or export", Takes::required},
             source,
             resource},
            run_job},
           {"list",
            "List the jobs, the newest first",
            {{"--status", "Only those with this status"}, {"--type", "Only those of this type"}},
            list_jobs},
           {"show",
            "Show its progress and its log",
            {id},
            [](Invocation& call) { show_job(call, call.client.get(by_id(call, "/jobs"))); }},
           {"file",
            "Print what an export wrote",
            {id},
            [](Invocation& call) { call.client.download(by_id(call, "/jobs") + "/file", print); }},
           {"cancel",
            "Cancel a job",
            {id},
            [](Invocation& call) {
              call.say(call.client.send("POST", by_id(call, "/jobs") + "/cancel"), "Cancelled.");
            }},
       }},
      {"schedule",
       "Manage schedules",
       {
           {"add",
            "Add a schedule",
            {{"WHEN", "An interval such as 6h, or a cron line", Takes::required},
             source,
             resource,
             {"--time-zone", "Of the cron line (default: UTC)"}},
            add_schedule},
           {"list", "List the schedules", {}, list_schedules},
           {"delete",
            "Delete a schedule",
            {id},
            [](Invocation& call) {
              call.say(call.client.send("DELETE", by_id(call, "/schedules")), "Deleted.");
            }},
       }},
      {"finding",
       "See what has changed",
       {
           {"list",
            "List the findings",
            {{"--all", "Also the acknowledged ones", Takes::nothing},
             {"--kind", "Only those of this kind"},
             source},
            list_findings},
           {"acknowledge",
            "Acknowledge a finding",
            {id},
            [](Invocation& call) {
              call.say(call.client.send("POST", by_id(call, "/findings") + "/acknowledge"),
                       "Acknowledged.");
            }},
           {"carry-over",
            "Give what was renamed all that people said of it",
            {id},
            [](Invocation& call) {
              call.say(call.client.send("POST", by_id(call, "/findings") + "/carry-over"),
                       "Carried over.");
            }},
       }},
      {"metrics",
       "Print the figures for Prometheus",
       {{"", "", {}, [](Invocation& call) { call.client.download("/metrics", print); }}}},
  };
}

}  // namespace dovetail::daemon
