#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "catalog/gate/gate.h"
#include "catalog/model/ids.h"
#include "daemon/http/body.h"
#include "daemon/http/message.h"
#include "daemon/http/services.h"
#include "daemon/json/documents.h"

namespace dovetail::daemon {

class Body;

// Text that is no id names nothing, like an id that is unknown.
template <class Id>
Id id_from(std::string_view text, const char* what) {
  const auto id = parse_id<Id>(text);
  if (!id) throw catalog::NotFound(what);
  return *id;
}

// Throws a Refusal that lists the names, if `name` is none of them.
template <class Enum>
Enum choice_from(std::string_view name, std::string_view field) {
  if (const auto chosen = catalog::enum_named<Enum>(name)) return *chosen;
  throw Refusal(std::string(field) + " must be one of:" + catalog::all_names_of<Enum>());
}

// What a route has to work with. It holds no store: the gate is the only way to the catalog.
struct Call {
  const Request& request;
  std::string_view id;  // What stands for {id} in the route's path.
  catalog::Gate& gate;
  Services& services;

  [[nodiscard]] std::optional<std::string_view> parameter(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> parameters(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const {
    return std::optional<std::string>(parameter(name));
  }
  [[nodiscard]] access::ResourceId resource() const {
    return id_from<access::ResourceId>(id, "resource");
  }

  [[nodiscard]] std::optional<access::ResourceId> resource_parameter() const {
    return parameter("resource").transform([](std::string_view text) {
      return id_from<access::ResourceId>(text, "resource");
    });
  }

  template <class Enum>
  [[nodiscard]] std::optional<Enum> choice(std::string_view name) const {
    return parameter(name).transform([&](auto text) { return choice_from<Enum>(text, name); });
  }

  // From the parameters `cursor` and `limit`.
  template <class Id>
  [[nodiscard]] catalog::PageRequest<Id> page() const {
    const auto cursor = parameter("cursor");
    const auto after = cursor.and_then(parse_id<Id>);
    if (cursor && !after) throw catalog::UnknownCursor();
    return {after, limit()};
  }

  [[nodiscard]] std::size_t limit() const;
};

access::ResourceId resource_from(const Body& body, std::string_view field);
std::string description_from(const Body& body, const std::string& if_absent);

// Answers with one of the documents that `write` knows.
template <class... Document>
Response respond_with(const Document&... document) {
  JsonWriter json;
  write(json, document...);
  return {.body = json.take() + '\n'};
}

// `members` is given a writer that is inside an object.
template <class Members>
Response respond_object(const Members& members, Status status = Status::ok) {
  JsonWriter json;
  json.object([&] { members(json); });
  return {.status = status, .body = json.take() + '\n'};
}

template <class... Document>
Response respond_created(const Document&... document) {
  Response response = respond_with(document...);
  response.status = Status::created;
  return response;
}

// Of a new thing from the body, and else from the path.
std::string name_from(const Call& call, const Body& body);

// For a job that was just added.
Response respond_queued(const Call& call, const catalog::Job& job);

}  // namespace dovetail::daemon
