#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <filesystem>
#include <format>
#include "catalog/sources/url.h"
#include "daemon/client/displays.h"
#include "daemon/json/override_settings.h"
#include "daemon/json/overrides.h"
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

CommandGroup source_group() {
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

std::vector<CommandGroup> source_commands() {
  return {
      source_group(),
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
  };
}

}  // namespace dovetail::daemon
