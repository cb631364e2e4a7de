#include "daemon/http/openapi.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <format>
#include <map>
#include <ranges>
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "joins/objects/naming.h"

namespace dovetail::daemon {
namespace {

struct Parameter {
  std::string_view name;
  std::string_view example;
  std::string_view place = "query";
};

std::vector<Parameter> parameters_of(const Route& route) {
  std::vector<Parameter> parameters;
  if (route.path.contains("{id}")) parameters.emplace_back("id", "ID", "path");
  for (const auto part : std::views::split(route.options.query, '&')) {
    const std::string_view pair(part);
    parameters.emplace_back(pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1));
  }
  if (route.options.is_list)
    parameters.insert(parameters.end(), {{"limit", "100"}, {"cursor", "ID"}});
  return parameters;
}

std::string content_of(std::string_view answer) {
  if (answer.empty()) return "";
  std::string schema =
      std::format(R"({{"$ref":"#/components/schemas/{}"}})", answer.substr(0, answer.find('[')));
  if (answer.ends_with("[]")) {
    schema =
        R"({"type":"object","required":["items","next"],"properties":{"next":{"type":["string","null"]},"items":{"type":"array","items":)" +
        schema + "}}}";
  }
  return R"(,"content":{"application/json":{"schema":)" + schema + "}}";
}

const std::string& components() {
  static const std::string text = boost::json::serialize(boost::json::parse(
#include "embedded/schemas.json.inc"
                                                             )
                                                             .at("components"));
  return text;
}

// Such as `get_resources_id_joins`.
std::string operation_id(const Route& route) {
  std::string words = std::string(route.method).append(route.path);
  std::erase_if(words, [](char c) { return c == '{' || c == '}'; });
  return joins::plain_name(words);
}

void write_operation(JsonWriter& json, const Route& route) {
  using Raw = JsonWriter::Raw;
  json.object([&] {
    json.member("summary", route.summary);
    json.member("operationId", operation_id(route));
    if (!route.options.needs_token) json.member("security", Raw{"[]"});
    json.key("parameters").objects(parameters_of(route), [&](const Parameter& parameter) {
      json.member("name", parameter.name);
      json.member("in", parameter.place);
      json.member("required", parameter.place == "path");
      json.member("schema", Raw{R"({"type":"string"})"});
      json.member("example", parameter.example);
    });
    if (!route.options.body.empty()) {
      json.member("requestBody",
                  Raw{R"({"content":{"application/json":{"schema":{"type":"object"},"example":)" +
                      std::string(route.options.body) + "}}}"});
    }
    json.member("responses",
                Raw{std::format(R"({{"2XX":{{"description":"Done"{0}}},"4XX":{1},"5XX":{1}}})",
                                content_of(route.options.answer),
                                R"({"description":"An RFC 9457 problem document"})")});
  });
}

}  // namespace

Response openapi(const Call& /*call*/) {
  using Raw = JsonWriter::Raw;
  std::map<std::string_view, std::vector<Route>> by_path;
  for (const Route& route : all_routes()) by_path[route.path].push_back(route);
  return respond_object([&](JsonWriter& json) {
    json.member("openapi", "3.1.0");
    json.member("info", Raw{R"({"title":"Dovetail","version":")" DOVETAIL_VERSION R"("})"});
    json.key("servers").objects(std::array{api_root},
                                [&](std::string_view url) { json.member("url", url); });
    json.member("components", Raw{components()});
    json.member("security", Raw{R"([{"token":[]}])"});
    json.key("paths").object([&] {
      for (const auto& [path, routes] : by_path) {
        json.key(path).object([&] {
          for (const Route& route : routes)
            write_operation(json.key(boost::to_lower_copy(std::string(route.method))), route);
        });
      }
    });
  });
}

}  // namespace dovetail::daemon
