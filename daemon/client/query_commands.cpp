#include <boost/json/serialize.hpp>
#include <filesystem>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "daemon/client/output.h"
#include "daemon/client/query_options.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

json::value filter_called(Invocation& call, const std::string& resource, const std::string& name) {
  for (const json::value& filter : call.client.list("/resources/" + resource + "/filters")) {
    if (text_at(filter, "/name") == name) return filter;
  }
  throw catalog::Failure("it has no saved filter called " + name);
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
