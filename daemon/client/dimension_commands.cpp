#include <algorithm>
#include <format>
#include "catalog/model/failure.h"
#include "daemon/client/invocation.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

std::string path_of(Invocation& call) {
  for (const json::value& each : call.client.list("/dimensions")) {
    if (text_at(each, "/name") == call.one("NAME")) return "/dimensions/" + text_at(each, "/id");
  }
  throw catalog::Failure("there is no dimension called " + call.one("NAME"));
}

json::object given(const Invocation& call, std::initializer_list<std::string> fields) {
  json::object object;
  for (const std::string& field : fields) {
    if (call.has("--" + field)) object[field] = call.one("--" + field);
  }
  return object;
}

void say_size(const Invocation& call, const json::value& dimension) {
  call.say(dimension, std::format("{} has {} members.", text_at(dimension, "/name"),
                                  text_at(dimension, "/members")));
}

void create(Invocation& call) {
  json::object body = given(call, {"child", "parent", "alias", "value"});
  body.insert({{"name", call.one("NAME")},
               {"resource", call.id_of(call.one("--from"))},
               {"inherits", call.has("--inherits")},
               {"properties", call.texts("--property")}});
  if (call.has("--level")) body["levels"] = call.texts("--level");
  say_size(call, call.client.send("POST", "/dimensions", body));
}

void edit(Invocation& call) {
  json::object change = given(call, {"hierarchy", "parent", "alias", "value"});
  change.insert({{"action", call.one("ACTION")},
                 {"member", call.one("MEMBER")},
                 {"properties", json::array()}});
  for (const std::string& pair : call.all("--property")) {
    const std::size_t cut = std::min(pair.find('='), pair.size());
    change["properties"].as_array().push_back(json::object{
        {"name", pair.substr(0, cut)}, {"value", pair.substr(std::min(cut + 1, pair.size()))}});
  }
  say_size(call, call.client.send("PATCH", path_of(call),
                                  json::object{{"edits", json::array(1, change)}}));
}

void update(Invocation& call) {
  json::object body = given(call, {"name"});
  if (call.has("--inherits") || call.has("--no-inherits"))
    body["inherits"] = call.has("--inherits");
  say_size(call, call.client.send("PATCH", path_of(call), body));
}

std::string indented_name(const json::value& member) {
  constexpr std::size_t deepest = 20;
  std::string name;
  for (std::size_t level = std::min(deepest, member.at("depth").to_number<std::size_t>());
       level > 0; --level)
    name += "· ";
  return name + text_at(member, "/name");
}

std::string properties_of(const json::value& member) {
  std::string all;
  for (const json::value& each : member.at("properties").as_array())
    all += std::format("{}{}={}", all.empty() ? "" : ", ", text_at(each, "/name"),
                       text_at(each, "/value"));
  return all;
}

void members(Invocation& call) {
  const std::string path =
      std::format("{}/members?relation={}&resource={}&{}", path_of(call),
                  escaped(call.has("--relation") ? call.one("--relation") : "branch"),
                  call.has("--from") ? call.id_of(call.one("--from")) : "",
                  call.query({"hierarchy", "member", "key", "measure", "filter"}));
  call.show_list(call.client.list(path), {{"member", indented_name},
                                          {"alias", "/alias"},
                                          {"total", "/total", true},
                                          {"properties", properties_of}});
}

void list(Invocation& call) {
  call.show_list(call.client.list("/dimensions"),
                 {{"name", "/name"}, {"members", "/members", true}, {"inherits", "/inherits"}});
}

void suggest(Invocation& call) {
  call.show_list(
      call.client.list("/resources/" + call.id_of(call.one("RESOURCE")) + "/hierarchies"),
      {{"child", "/child"}, {"parent", "/parent"}});
}

void copy(Invocation& call) {
  say_size(call, call.client.send("POST", path_of(call) + "/copy", {{"name", call.one("NEW")}}));
}
void remove(Invocation& call) {
  call.say(call.client.send("DELETE", path_of(call)), "Deleted it.");
}

}  // namespace

CommandGroup dimension_commands() {
  const Parameter name{"NAME", "The dimension", Takes::required};
  const Parameter hierarchy{"--hierarchy", "Its name (default: main)"};
  const Parameter inherits{"--inherits", "Members have their ancestors' properties",
                           Takes::nothing};
  return {"dimension",
          "Hierarchies, and measures rolled up along them",
          {
              {"list", "List them", {}, list},
              {"suggest",
               "Show the columns that would make one",
               {{"RESOURCE", "The table", Takes::required}},
               suggest},
              {"create",
               "Load one from columns",
               {name,
                {"--from", "The resource", Takes::required},
                {"--child", "The column of members"},
                {"--parent", "The column of their parents"},
                {"--level", "Or a column for each level, from the top", Takes::many},
                {"--alias", "A column"},
                {"--value", "A column of numbers"},
                {"--property", "A column", Takes::many},
                inherits},
               create},
              {"members",
               "Show members, with a measure rolled up",
               {name,
                hierarchy,
                {"--member", "Where to begin (default: the top)"},
                {"--relation", "branch (default), children, ancestors or leaves"},
                {"--measure", "A sum or a count (default: the members' values)"},
                {"--key", "The column that names a row's member"},
                {"--from", "The resource of those rows"},
                {"--filter", "A condition on them"}},
               members},
              {"edit",
               "Change members or hierarchies",
               {name,
                {"ACTION", "add, move, delete, set, sort, clear, add_hierarchy or delete_hierarchy",
                 Takes::required},
                {"MEMBER", "The member", Takes::optional},
                hierarchy,
                {"--parent", "Its parent"},
                {"--alias", "Its alias"},
                {"--value", "Its value"},
                {"--property", "NAME=VALUE, or NAME= to remove it", Takes::many}},
               edit},
              {"update",
               "Rename one, or turn inheritance on or off",
               {name,
                {"--name", "Its new name"},
                inherits,
                {"--no-inherits", "They do not", Takes::nothing}},
               update},
              {"copy", "Copy one", {name, {"NEW", "The name of the copy", Takes::required}}, copy},
              {"delete", "Delete one", {name}, remove},
          }};
}

}  // namespace dovetail::daemon
