#include <boost/json/serialize.hpp>
#include <filesystem>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "daemon/client/output.h"
#include "daemon/terminal/print.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

json::value filter_called(Invocation& call, const std::string& resource, const std::string& name) {
  for (const json::value& filter : call.client.list("/resources/" + resource + "/filters")) {
    if (text_at(filter, "/name") == name) return filter;
  }
  throw catalog::Failure("it has no saved filter called " + name);
}

// With what the options say in place of what it had.
json::object query_from(const Invocation& call, json::object query = {}) {
  for (const auto& [option, field] : {std::pair("--column", "columns"),
                                      {"--group-by", "group_by"},
                                      {"--measure", "measures"},
                                      {"--order-by", "order_by"}}) {
    if (call.has(option)) query[field] = call.texts(option);
  }
  if (call.has("--filter")) query["filter"] = call.one("--filter");
  if (call.has("--having")) query["having"] = call.one("--having");
  if (call.has("--distinct")) query["distinct"] = true;
  if (call.has("--limit")) query["limit"] = call.number("--limit");
  return query;
}

void put_answer(Screen& screen, const json::value& answer) {
  std::vector<Shown> columns;
  for (const auto [index, name] : std::views::enumerate(answer.at("columns").as_array())) {
    const std::string type = text_at(answer, std::format("/types/{}", index));
    columns
        .emplace_back(std::string(name.as_string()), "",
                      type == "integer" || type == "decimal" || type == "float")
        .text = [index](const json::value& row) { return text_at(row, std::format("/{}", index)); };
  }
  put_table(screen, answer.at("rows"), columns);
  screen.note({std::format("{} shown, {} matching, {} in all; read at {}",
                           answer.at("rows").as_array().size(), text_at(answer, "/matching_rows"),
                           text_at(answer, "/total_rows"), text_at(answer, "/read_at")),
               Style::faint});
  for (const json::value& warning : answer.at("warnings").as_array())
    screen.note({std::string(warning.as_string())});
}

void query(Invocation& call) {
  const std::string id = call.id_of(call.one("RESOURCE"));
  json::object query =
      query_from(call, call.has("--saved")
                           ? filter_called(call, id, call.one("--saved")).at("query").as_object()
                           : json::object());
  if (call.has("--output")) {
    const std::string extension = std::filesystem::path(call.one("--output")).extension();
    const std::string path = std::format("/resources/{}/rows?format={}&query={}", id,
                                         escaped(extension.empty() ? "csv" : extension.substr(1)),
                                         escaped(serialize(query)));
    put_out(call, [&](const Client::Sink& sink) { call.client.download(path, sink); });
    return;
  }
  const json::value answer = call.client.send("POST", "/resources/" + id + "/query", query);
  call.has("--sql") ? call.say(answer, text_at(answer, "/sql"))
                    : call.show(answer, [&](Screen& screen) { put_answer(screen, answer); });
}

void save_filter(Invocation& call) {
  const json::value body{
      {"name", call.one("NAME")}, {"public", call.has("--public")}, {"query", query_from(call)}};
  call.say(
      call.client.send("POST", "/resources/" + call.id_of(call.one("RESOURCE")) + "/filters", body),
      "Saved it.");
}

void list_filters(Invocation& call) {
  call.show_list(
      call.client.list("/resources/" + call.id_of(call.one("RESOURCE")) + "/filters"),
      {{"name", "/name"}, {"owner", "/owner"}, {"public", "/public"}, {"filter", "/query/filter"}});
}

std::string filter_path(Invocation& call) {
  return "/filters/" +
         text_at(filter_called(call, call.id_of(call.one("RESOURCE")), call.one("NAME")), "/id");
}
void rename_filter(Invocation& call) {
  call.say(call.client.send("PATCH", filter_path(call), {{"name", call.one("NEW")}}),
           "Renamed it.");
}
void delete_filter(Invocation& call) {
  call.say(call.client.send("DELETE", filter_path(call)), "Deleted it.");
}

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

void publish(Invocation& call) {
  if (!call.has("RESOURCE"))
    return call.show_list(call.client.list("/published"),
                          {{"name", "/name"}, {"resource", "/resource"}});
  call.say(call.client.send("PUT", "/resources/" + call.id_of(call.one("RESOURCE")) + "/published",
                            {{"name", call.one("NAME")}}),
           "Published it.");
}

void unpublish(Invocation& call) {
  call.say(
      call.client.send("DELETE", "/resources/" + call.id_of(call.one("RESOURCE")) + "/published"),
      "It is no longer published.");
}

std::vector<Parameter> with_query(std::vector<Parameter> parameters) {
  parameters.insert(
      parameters.end(),
      {{"--column", "An expression to show, perhaps with AS NAME (default: all columns)",
        Takes::many},
       {"--filter", "A condition on the rows"},
       {"--group-by", "A column, or such as month(day)", Takes::many},
       {"--measure", "Such as sum(total)", Takes::many},
       {"--having", "A condition on the groups"},
       {"--order-by", "An expression, perhaps with DESC", Takes::many},
       {"--distinct", "Each different row once", Takes::nothing},
       {"--limit", "The most rows, or 0 for all"}});
  return parameters;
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

std::vector<CommandGroup> query_commands() {
  const Parameter resource{"RESOURCE", "Its name, its published name or its id", Takes::required};
  const Parameter name{"NAME", "Its name", Takes::required};
  return {
      {"query",
       "Filter, summarize, sort and export the rows of a resource",
       {{"", "",
         with_query({resource,
                     {"--saved", "Begin with this saved filter"},
                     {"--sql", "Show the SQL that was sent", Takes::nothing},
                     {"--output", "Export to this .csv, .tsv, .psv, .xlsx or .parquet file"}}),
         query}}},
      {"filter",
       "Saved queries",
       {{"save", "Save a query",
         with_query(
             {resource, name, {"--public", "For all who may read the resource", Takes::nothing}}),
         save_filter},
        {"list", "List them", {resource}, list_filters},
        {"rename",
         "Rename one",
         {resource, name, {"NEW", "Its new name", Takes::required}},
         rename_filter},
        {"delete", "Delete one", {resource, name}, delete_filter}}},
      {"view",
       "Saved views, extracts, aggregate tables and unions",
       {{"create", "Save one, and profile it", with_definition({name}), create_view},
        {"update", "Change one", with_definition({name, {"--name", "Its new name"}}), update_view},
        {"show", "Show its definition", {name}, show_view},
        {"refresh",
         "Bring its rows and its profile up to date",
         {name, {"--full", "Read all rows again", Takes::nothing}},
         refresh_view},
        {"delete", "Delete one", {name}, delete_view}}},
      {"publish",
       "Give a resource a friendly name, or list those names",
       {{"",
         "",
         {{"RESOURCE", "The resource", Takes::optional}, {"NAME", "The name", Takes::optional}},
         publish}}},
      {"unpublish", "Take a friendly name back", {{"", "", {resource}, unpublish}}},
  };
}

}  // namespace dovetail::daemon
