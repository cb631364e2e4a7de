#include <format>
#include <iostream>
#include "catalog/model/failure.h"
#include "daemon/client/invocation.h"
#include "daemon/client/named.h"

namespace dovetail::daemon {
namespace {

using Takes = Parameter::Takes;

// From `source:shop` to {"source": "shop"}.
json::array places(Invocation& call, const char* option) {
  json::array items;
  for (const std::string& written : call.all(option)) {
    const std::size_t colon = written.find(':');
    if (colon == std::string::npos)
      throw catalog::Invalid(
          std::format("write {} as KIND:NAME, such as source:{}", option, written));
    const std::string kind = written.substr(0, colon);
    const std::string name = written.substr(colon + 1);
    items.push_back(json::object{{kind, kind == "resource" ? call.id_of(name) : name}});
  }
  return items;
}

void create_role(Invocation& call) {
  json::object role{{"data", places(call, "--data")},
                    {"write", places(call, "--write")},
                    {"deny", places(call, "--deny")},
                    {"tag_domains", call.texts("--tag-domain")},
                    {"valid_only", call.has("--valid-only")}};
  if (call.has("--kind")) role["kind"] = call.one("--kind");
  if (call.has("--read-level")) role["read_level"] = call.one("--read-level");
  if (call.has("--scope")) role["scope"] = places(call, "--scope");
  save(call, "/roles", std::move(role));
}

void list_roles(Invocation& call) {
  call.show_list(call.client.list("/roles"), {{"name", "/name"},
                                              {"kind", "/kind"},
                                              {"read level", "/read_level"},
                                              {"scope", "/scope"},
                                              {"data", "/data"},
                                              {"write", "/write"},
                                              {"deny", "/deny"}});
}

void create_folder(Invocation& call) {
  save(call, "/folders",
       {{"source", call.one("--source")},
        {"parent", call.one("--parent")},
        {"include", call.texts("--include")},
        {"exclude", call.texts("--exclude")}});
}

void list_folders(Invocation& call) {
  call.show_list(
      call.client.list("/folders"),
      {{"name", "/name"}, {"parent", "/parent"}, {"include", "/include"}, {"exclude", "/exclude"}});
}

json::object user_from(const Invocation& call) {
  json::object user;
  if (call.has("--role")) user["roles"] = call.texts("--role");
  if (call.has("--native-identity")) user["native_identity"] = call.one("--native-identity");
  if (call.has("--disable") || call.has("--enable")) user["disabled"] = call.has("--disable");
  if (call.has("--password-stdin")) {
    std::string password;
    std::getline(std::cin, password);
    user["password"] = password;
  }
  return user;
}

void create_user(Invocation& call) { save(call, "/users", user_from(call)); }

void update_user(Invocation& call) {
  call.say(call.client.send("PATCH", named(call, "/users"), user_from(call)),
           "Saved " + call.one("NAME") + '.');
}

void list_users(Invocation& call) {
  call.show_list(call.client.list("/users"), {{"name", "/name"},
                                              {"roles", "/roles"},
                                              {"native identity", "/native_identity"},
                                              {"disabled", "/disabled"}});
}

void create_token(Invocation& call) {
  json::object wanted{{"user", call.one("USER")}, {"label", call.one("--label")}};
  if (call.has("--days")) wanted["expires_in_seconds"] = call.number("--days") * 86'400;
  const json::value token = call.client.send("POST", "/tokens", wanted);
  call.say(token, text_at(token, "/token"));
}

void list_tokens(Invocation& call) {
  call.show_list(call.client.list("/tokens"), {{"id", "/id"},
                                               {"user", "/user"},
                                               {"label", "/label"},
                                               {"session", "/session"},
                                               {"created", "/created_at"},
                                               {"expires", "/expires_at"}});
}

void revoke_token(Invocation& call) {
  call.say(call.client.send("DELETE", "/tokens/" + escaped(call.one("ID"))), "Revoked.");
}

void request(Invocation& call) {
  call.say(call.client.send(
               "POST", "/access-requests",
               {{"resource", call.id_of(call.one("RESOURCE"))}, {"reason", call.one("REASON")}}),
           "A steward can now decide on it.");
}

void list_requests(Invocation& call) {
  call.show_list(call.client.list("/access-requests"), {{"id", "/id"},
                                                        {"user", "/user"},
                                                        {"resource", "/resource_name"},
                                                        {"state", "/state"},
                                                        {"reason", "/reason"}});
}

void decide(Invocation& call, const char* state) {
  call.say(
      call.client.send("PATCH", "/access-requests/" + escaped(call.one("ID")), {{"state", state}}),
      std::format("It is {}.", state));
}

void explain(Invocation& call) {
  const json::value answer = call.client.get("/resources/" + call.id_of(call.one("RESOURCE")) +
                                             "/explain?user=" + escaped(call.one("USER")));
  call.show(answer, [&](Screen& screen) {
    screen.title(text_at(answer, "/access"), {text_at(answer, "/reason")});
    put_table(screen, answer.at("roles"),
              {{"role", "/name"}, {"alone gives", "/access"}, {"since", "/reason"}});
    if (!answer.at("members").as_array().empty())
      put_table(screen, answer.at("members"),
                {{"member", "/name"}, {"access", "/access"}, {"since", "/reason"}});
  });
}

void audit(Invocation& call) {
  const std::string path = std::format("/audit?kind={}&user={}", escaped(call.one("--kind")),
                                       escaped(call.one("--user")));
  call.show_list(
      call.has("--all") ? call.client.list(path) : call.client.get(path).at("items").as_array(),
      {{"time", "/time"},
       {"kind", "/kind"},
       {"user", "/user"},
       {"action", "/action"},
       {"detail", "/detail"}});
}

CommandGroup user_commands(const Parameter& name) {
  const std::vector<Parameter> parameters{
      name,
      {"--role", "One of their roles", Takes::many},
      {"--native-identity", "An account of this machine, or UID:GID"},
      {"--password-stdin", "Read a password from standard input", Takes::nothing},
      {"--disable", "Shut them out", Takes::nothing},
      {"--enable", "Let them in again", Takes::nothing}};
  return {"user",
          "Manage users",
          {
              {"create", "Add a user", parameters, create_user},
              {"update", "Change a user", parameters, update_user},
              {"list", "List the users", {}, list_users},
              {"delete", "Delete a user", {name}, [](Invocation& call) { remove(call, "/users"); }},
          }};
}

}  // namespace

std::vector<CommandGroup> access_commands() {
  const Parameter name{"NAME", "Its name", Takes::required};
  const Parameter id{"ID", "As the list shows it", Takes::required};
  const Parameter user{"USER", "A user", Takes::required};
  const Parameter resource{"RESOURCE", "A resource", Takes::required};
  const Parameter replace{"--replace", "Replace the one of this name, whole", Takes::nothing};
  return {
      {"role",
       "Manage roles",
       {
           {"create",
            "Add a role",
            {name,
             replace,
             {"--kind", "guest (default), analyst, steward or administrator"},
             {"--read-level", "NATIVE (default) or METADATA"},
             {"--scope", "source:NAME or folder:NAME (default: all)", Takes::many},
             {"--data", "source:NAME, folder:NAME or resource:NAME", Takes::many},
             {"--write", "source:NAME", Takes::many},
             {"--deny", "As --data, or tag:NAME or sensitivity:LEVEL", Takes::many},
             {"--tag-domain", "A domain whose tags it may use (default: all)", Takes::many},
             {"--valid-only", "It counts only through the schema of valid tables", Takes::nothing}},
            create_role},
           {"list", "List the roles", {}, list_roles},
           {"delete", "Delete a role", {name}, [](Invocation& call) { remove(call, "/roles"); }},
       }},
      {"folder",
       "Manage virtual folders",
       {
           {"create",
            "Add a folder",
            {name,
             replace,
             {"--source", "Its source", Takes::required},
             {"--parent", "The folder that it is inside"},
             {"--include", "A pattern such as sales/**", Takes::many},
             {"--exclude", "A pattern", Takes::many}},
            create_folder},
           {"list", "List the folders", {}, list_folders},
           {"delete",
            "Delete a folder",
            {name},
            [](Invocation& call) { remove(call, "/folders"); }},
       }},
      user_commands(name),
      {"token",
       "Manage tokens",
       {
           {"create",
            "Make a token, and print it",
            {user, {"--label", "What it is for"}, {"--days", "Until it expires"}},
            create_token},
           {"list", "List the tokens and sessions", {}, list_tokens},
           {"revoke", "Revoke a token", {id}, revoke_token},
       }},
      {"access",
       "Ask for access, decide on it, and see why",
       {
           {"request",
            "Ask for a resource's data",
            {resource, {"REASON", "Why", Takes::required}},
            request},
           {"list", "List the requests", {}, list_requests},
           {"grant", "Grant a request", {id}, [](Invocation& call) { decide(call, "granted"); }},
           {"decline",
            "Decline a request, or take a grant back",
            {id},
            [](Invocation& call) { decide(call, "declined"); }},
           {"explain", "Say why a user may or may not see a resource", {user, resource}, explain},
           {"audit",
            "Show the last 100 entries of the audit log",
            {{"--kind", "Only change, denial or read"},
             {"--user", "Only theirs"},
             {"--all", "All entries", Takes::nothing}},
            audit},
       }},
  };
}

}  // namespace dovetail::daemon
