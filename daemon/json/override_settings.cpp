#include "daemon/json/override_settings.h"

#include <algorithm>
#include <boost/json.hpp>
#include "catalog/model/failure.h"

namespace dovetail::daemon {
namespace {

namespace json = boost::json;
using catalog::Invalid;

json::object& column_in(json::object& overrides, std::string_view name) {
  json::array& columns = overrides.emplace("columns", json::array()).first->value().as_array();
  const auto found = std::ranges::find_if(
      columns, [&](const json::value& each) { return each.at("column").as_string() == name; });
  return (found != columns.end() ? *found : columns.emplace_back(json::object{{"column", name}}))
      .as_object();
}

json::value value_for(std::string_view key, std::string_view text) {
  if (key == "delimiter" && (text == "tab" || text == "\\t")) return "\t";
  if (key == "quote" && text == "none") return "";
  boost::system::error_code error;
  const json::value plain = json::parse(text, error);
  const bool is_text =
      error || !(key == "header" || key == "flatten" || key == "hidden" || key.ends_with("_rows"));
  return is_text ? json::value(text) : plain;
}

}  // namespace

std::string with_settings(std::string_view json, std::span<const std::string> settings) {
  constexpr std::string_view prefix = "columns.";
  json::object overrides = json::parse(json).as_object();
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) throw Invalid("write each setting as KEY=VALUE");
    std::string_view key = setting.substr(0, equals);
    json::object* holder = &overrides;
    if (const std::size_t dot = key.rfind('.'); key.starts_with(prefix) && dot >= prefix.size()) {
      holder = &column_in(overrides, key.substr(prefix.size(), dot - prefix.size()));
      key.remove_prefix(dot + 1);
    }
    (*holder)[key] =
        equals + 1 == setting.size() ? nullptr : value_for(key, setting.substr(equals + 1));
  }
  return json::serialize(overrides);
}

}  // namespace dovetail::daemon
