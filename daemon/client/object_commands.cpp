#include <format>
#include "catalog/model/failure.h"
#include "daemon/client/definition_editor.h"
#include "daemon/client/displays.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

void show_object(Invocation& call, const std::string& id) {
  const json::value object = call.client.get("/data-objects/" + id);
  call.show(object, [&](Screen& screen) {
    const bool is_fresh = text_at(object, "/stale") == "false";
    put_object(screen, object,
               is_fresh ? call.client.get("/resources/" + id + "/profile") : json::value());
  });
}

// Most people want its figures and its view next, and those need a profile.
void finish_saving(Invocation& call, const json::value& object) {
  const std::string id = text_at(object, "/id");
  try {
    if (text_at(object, "/stale") == "true" && !call.has("--no-profile"))
      call.run_job({{"type", "profile"}, {"resource", id}});
  } catch (const catalog::Failure& failure) {
    throw catalog::Failure(std::format("{} is saved, but has no profile: {}",
                                       text_at(object, "/name"), failure.what()));
  }
  show_object(call, id);
}

void create(Invocation& call) {
  finish_saving(call,
                call.client.send("POST", "/data-objects",
                                 DefinitionEditor(call, {{"name", call.one("NAME")}}).edited()));
}

void update(Invocation& call) {
  const std::string path = "/data-objects/" + call.object_id();
  json::object definition = call.client.get(path).at("definition").as_object();
  const std::string version = call.client.etag();
  if (call.has("--rename")) definition["name"] = call.one("--rename");
  finish_saving(
      call, call.client.send("PATCH", path, DefinitionEditor(call, std::move(definition)).edited(),
                             version));
}

void copy(Invocation& call) {
  finish_saving(call, call.client.send("POST", "/data-objects/" + call.object_id() + "/copy",
                                       {{"name", call.one("COPY")}}));
}

void remove(Invocation& call) {
  call.say(call.client.send("DELETE", "/data-objects/" + call.object_id()),
           "Deleted " + call.one("NAME") + '.');
}

void list(Invocation& call) {
  const std::string of =
      call.has("--member") ? "/resources/" + call.id_of(call.one("--member")) : "";
  call.show_list(call.client.list(of + "/data-objects"), resource_columns());
}

void show(Invocation& call) { show_object(call, call.object_id()); }

void profile(Invocation& call) {
  const std::string id = call.object_id();
  call.run_job({{"type", "profile"}, {"resource", id}, {"incremental", call.has("--incremental")}});
  const json::value result = call.client.get("/resources/" + id + "/profile");
  call.show(result, [&](Screen& screen) { put_profile(screen, result); });
}

void refresh(Invocation& call) {
  const std::string id = call.object_id();
  const std::size_t joins = call.client.get("/data-objects/" + id).at("joins").as_array().size();
  for (std::size_t join = 0; join < joins; ++join)
    call.run_job({{"type", "refresh_join"}, {"resource", id}, {"join", join}});
  show_object(call, id);
}

void fields(Invocation& call) {
  call.show_list(call.client.get("/data-objects/" + call.object_id()).at("view_fields").as_array(),
                 {{"field", "/name"}, {"type", "/type"}, {"column", "/column"}});
}

void paths(Invocation& call) {
  const json::array found = call.client.list("/resources/" + call.id_of(call.one("FROM")) +
                                             "/paths?to=" + call.id_of(call.one("TO")));
  call.show(found, [&](Screen& screen) {
    if (found.empty()) screen.note({"no known joins lead there", Style::faint});
    for (int number = 0; const json::value& path : found) {
      const json::array& joins = path.at("joins").as_array();
      screen.title(std::format("Path {}", ++number), {counted(joins.size(), "join"), Style::faint});
      for (const json::value& join : joins)
        screen.note({join_text(join) + (join.at("type") == "left" ? " (left)" : "")});
    }
  });
}

}  // namespace

CommandGroup object_commands() {
  const Parameter name{"NAME", "The data object", Takes::required};
  const Parameter no_profile{"--no-profile", "Only save it", Takes::nothing};
  const auto editing = [](std::vector<Parameter> own) {
    own.append_range(DefinitionEditor::parameters());
    return own;
  };
  CommandGroup group{
      "object",
      "Assemble data objects, and generate their views",
      {
          {"create", "Assemble one, and profile it", editing({name, no_profile}), create},
          {"update", "Change one, and profile it",
           editing({name, no_profile, {"--rename", "Its new name"}}), update},
          {"copy",
           "Use one as a template",
           {name, {"COPY", "The name of the copy", Takes::required}, no_profile},
           copy},
          {"delete", "Delete one; its views stay", {name}, remove},
          {"list", "List them", {{"--member", "Only those that this resource is in"}}, list},
          {"show", "Show its joins and their figures", {name}, show},
          {"profile",
           "Measure its joins exactly, and profile its rows",
           {name, {"--incremental", "Only if it is stale", Takes::nothing}},
           profile},
          {"refresh", "Estimate its joins from samples", {name}, refresh},
          {"fields", "List the fields of its views", {name}, fields},
          {"paths",
           "List the ways from one resource to another",
           {{"FROM", "A resource", Takes::required}, {"TO", "Another", Takes::required}},
           paths},
      }};
  group.commands.append_range(object_export_commands());
  return group;
}

}  // namespace dovetail::daemon
