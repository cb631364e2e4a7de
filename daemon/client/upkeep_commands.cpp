#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <filesystem>
#include <format>
#include "catalog/model/failure.h"
#include "catalog/sources/url.h"
#include "daemon/client/displays.h"
#include "daemon/json/overrides.h"
#include "daemon/terminal/print.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

json::value with_changes(const Invocation& call, const json::value& overrides) {
  return json::parse(with_settings(json::serialize(overrides), call.all("--set")));
}

json::object source_from(const Invocation& call, const std::string& path) {
  json::object source;
  if (!path.empty())
    source["path"] = catalog::Url::is_one(path) ? path : std::filesystem::absolute(path).native();
  if (call.has("--name")) source["name"] = call.one("--name");
  if (call.has("--schedule")) source["schedule"] = call.one("--schedule");
  if (call.has("--schema")) source["schema"] = call.one("--schema");
  if (call.has("--time-zone")) source["time_zone"] = call.one("--time-zone");
  for (const std::string name :
       {"include", "exclude", "separate", "together", "snapshots", "additive"}) {
    if (call.has("--" + name))
      source[name] = call.one("--" + name).empty() ? json::array() : call.texts("--" + name);
  }
  return source;
}

void show_job(const Invocation& call, const json::value& job) {
  call.show(job, [&](Screen& screen) {
    screen.title(
        text_at(job, "/type"),
        {join({text_at(job, "/source"), text_at(job, "/status"), text_at(job, "/error")}, ", "),
         Style::faint});
    if (!job.as_object().contains("progress")) return;
    put_table(screen, json::array{job.at("progress")},
              {{"resources", "/resources_total", true},
               {"done", "/resources_done", true},
               {"failed", "/resources_failed", true},
               {"rows read", "/rows_read", true}});
    for (const json::value& line : job.at("log").as_array())
      screen.note({text_at(line, ""), Style::warning});
  });
}

void add_source(Invocation& call) {
  json::object source = source_from(call, call.one("PATH"));
  source["overrides"] = with_changes(call, json::object());
  if (!call.has("--dry-run"))
    return show_job(call, call.wait_for(call.client.send("POST", "/sources", source)));
  const json::value listing = call.client.send("POST", "/sources/dry-run", source);
  call.show(listing, [&](Screen& screen) {
    screen.title("It would read", {byte_size(std::stoull(text_at(listing, "/bytes")))});
    put_table(screen, listing.at("resources"),
              {{"resource", "/name"},
               {"format", "/format"},
               {"files", "/files", true},
               {"bytes", "/bytes", true}});
    if (!listing.at("skipped").as_array().empty())
      put_table(screen, listing.at("skipped"), {{"skipped", "/path"}, {"since it is", "/reason"}});
  });
}

void update_source(Invocation& call) {
  json::object source = source_from(call, call.one("--path"));
  for (const json::value& known : call.client.list("/sources")) {
    if (text_at(known, "/name") == call.one("SOURCE") && known.as_object().contains("overrides"))
      source["overrides"] = with_changes(call, known.at("overrides"));
  }
  show_job(call, call.wait_for(
                     call.client.send("PATCH", "/sources/" + escaped(call.one("SOURCE")), source)));
}

void override_resource(Invocation& call) {
  const std::string path = "/resources/" + call.id_of(call.one("RESOURCE")) + "/overrides";
  const json::value before = call.has("--clear") ? json::object() : call.client.send("GET", path);
  if (!call.has("--set") && !call.has("--clear")) return call.say(before, json::serialize(before));
  show_job(call, call.wait_for(call.client.send("PUT", path, with_changes(call, before))));
}

void remove_source(Invocation& call) {
  call.say(call.client.send("DELETE", "/sources/" + escaped(call.one("SOURCE"))),
           "Removed " + call.one("SOURCE") + '.');
}

void list_sources(Invocation& call) {
  call.show_list(call.client.list("/sources"), {{"name", "/name"},
                                                {"path", "/path"},
                                                {"include", "/include"},
                                                {"exclude", "/exclude"},
                                                {"writable", "/writable"},
                                                {"complete", "/complete"},
                                                {"error", "/error"}});
}

void crawl(Invocation& call) {
  show_job(call, call.run_job({{"type", "crawl"},
                               {"source", call.one("SOURCE")},
                               {"incremental", !call.has("--full")}}));
}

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

CommandGroup source_commands() {
  const Parameter source{"SOURCE", "Its name", Takes::required};
  const auto with_options = [](std::vector<Parameter> own) {
    own.insert(own.end(),
               {{"--include", "A pattern for what to read; '' for none", Takes::many},
                {"--exclude", "A pattern for what not to read", Takes::many},
                {"--separate", "A pattern for files that form no collection", Takes::many},
                {"--together", "A pattern for the files of one collection", Takes::many},
                {"--snapshots", "A pattern for collections of full dumps", Takes::many},
                {"--schema", "Where the views and extracts go that are made from it"},
                {"--additive", "A pattern for collections that are not", Takes::many},
                {"--set", "An override for all its files, as KEY=VALUE", Takes::many},
                {"--schedule", "An interval, a cron line, or none (default: 1d)"},
                {"--time-zone", "Of the cron line (default: UTC)"}});
    return own;
  };
  return {"source",
          "Manage sources",
          {
              {"add", "Add a source, and crawl it",
               with_options({{"PATH", "A folder, a file or a URL", Takes::required},
                             {"--name", "Its name"},
                             {"--dry-run", "Only show what would be read", Takes::nothing}}),
               add_source},
              {"update", "Change a source, and crawl it",
               with_options({source, {"--path", "Where it is now"}}), update_source},
              {"remove", "Stop reading it, and erase its values", {source}, remove_source},
              {"list", "List the sources", {}, list_sources},
              {"crawl",
               "Profile what is new or changed",
               {source, {"--full", "Read all of it again", Takes::nothing}},
               crawl},
          }};
}

}  // namespace

Command check_command() { return {.run = check}; }

std::vector<CommandGroup> upkeep_commands() {
  const Parameter id{"ID", "As the list shows it", Takes::required};
  const Parameter source{"--source", "A source"};
  const Parameter resource{"--resource", "Or a resource"};
  return {
      source_commands(),
      {"override",
       "Show or change how a resource is read",
       {{"",
         "",
         {{"RESOURCE", "Its name or id", Takes::required},
          {"--set",
           "KEY=VALUE, as in delimiter=; or columns.price.type=decimal. No value takes it back",
           Takes::many},
          {"--clear", "Take all back first", Takes::nothing}},
         override_resource}}},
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
