#include <boost/json/serialize.hpp>
#include <format>
#include "catalog/model/failure.h"
#include "daemon/client/query_options.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

// Each value is `INPUT:EXPRESSION`, with the input as it was given to --from.
json::array meant_for(const Invocation& call, const std::string& input, const char* option) {
  json::array found;
  for (const std::string& value : call.all(option)) {
    if (std::ranges::none_of(call.all("--from"), [&](const std::string& each) {
          return value.starts_with(each + ':');
        }))
      throw catalog::Invalid(std::format("{} must begin with one of --from and a colon", option));
    if (value.starts_with(input + ':')) found.emplace_back(value.substr(input.size() + 1));
  }
  return found;
}

void save_view(Invocation& call, const std::string& method, const std::string& path,
               json::object view) {
  if (!call.has("--from") && (call.has("--map") || call.has("--rule")))
    throw catalog::Invalid("--map and --rule need the inputs again, with --from");
  if (call.has("--from")) view["inputs"].emplace_array();
  for (const std::string& input : call.all("--from")) {
    const json::array rules = meant_for(call, input, "--rule");
    if (rules.size() > 1) throw catalog::Invalid("an input has one --rule; join several with and");
    view["inputs"].as_array().push_back(json::object{{"resource", call.id_of(input)},
                                                     {"columns", meant_for(call, input, "--map")},
                                                     {"filter", rules.empty() ? "" : rules[0]}});
  }
  view["query"] = query_from(call, view.at("query").as_object());
  if (call.has("--stored")) view["stored"] = true;
  for (const std::string field : {"name", "schema", "watermark"}) {
    if (call.has("--" + field)) view[field] = call.one("--" + field);
  }
  const json::value saved = call.client.send(method, path, view);
  call.wait_for(saved.at("job"));
  call.say(call.client.get("/resources/" + text_at(saved, "/id")),
           std::format("Saved {}.", text_at(saved, "/name")));
}

std::string view_path(Invocation& call) {
  return "/views/" + call.id_of(call.one("NAME"), "derived");
}

void create_view(Invocation& call) {
  save_view(call, "POST", "/views", {{"name", call.one("NAME")}, {"query", json::object()}});
}

void update_view(Invocation& call) {
  save_view(call, "PATCH", view_path(call), call.client.get(view_path(call)).as_object());
}

void delete_view(Invocation& call) {
  call.say(call.client.send("DELETE", view_path(call)), "Deleted it.");
}

void show_view(Invocation& call) {
  const json::value definition = call.client.get(view_path(call));
  call.say(definition, serialize(definition));
}

void refresh_view(Invocation& call) {
  call.say(call.run_job({{"type", "profile"},
                         {"resource", call.id_of(call.one("NAME"), "derived")},
                         {"incremental", !call.has("--full")}}),
           "Refreshed it.");
}

std::vector<Parameter> with_definition(std::vector<Parameter> parameters) {
  parameters.insert(
      parameters.end(),
      {{"--from", "An input; several make a union", Takes::many},
       {"--map", "INPUT:EXPRESSION AS NAME, for each column of that input", Takes::many},
       {"--rule", "INPUT:CONDITION, for the rows of that input", Takes::many},
       {"--stored", "An extract, which a job refreshes", Takes::nothing},
       {"--watermark", "A refresh adds only the rows above the last value of this column"},
       {"--schema", "Where it goes"}});
  return with_query(std::move(parameters));
}

}  // namespace

CommandGroup view_commands() {
  const Parameter name{"NAME", "Its name", Takes::required};
  return {
      "view",
      "Saved views, extracts, aggregate tables and unions",
      {{"create", "Save one, and profile it", with_definition({name}), create_view},
       {"update", "Change one", with_definition({name, {"--name", "Its new name"}}), update_view},
       {"show", "Show its definition", {name}, show_view},
       {"refresh",
        "Bring its rows and its profile up to date",
        {name, {"--full", "Read all rows again", Takes::nothing}},
        refresh_view},
       {"delete", "Delete one", {name}, delete_view}}};
}

}  // namespace dovetail::daemon
