#include "daemon/json/overrides.h"

#include <boost/describe/members.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/mp11/algorithm.hpp>
#include "catalog/model/failure.h"

namespace dovetail::daemon {
namespace {

namespace json = boost::json;
using catalog::Invalid;

template <class Record, class Visit>
void each_member(Record& record, const Visit& visit) {
  boost::mp11::mp_for_each<
      boost::describe::describe_members<std::remove_const_t<Record>, boost::describe::mod_public>>(
      [&](auto member) { visit(member.name, record.*member.pointer); });
}

template <class T>
constexpr bool is_optional = requires(T value) { value.has_value(); };

template <class T>
void read(const json::value& value, const std::string& name, T& out) {
  const auto require = [&](bool holds, const std::string& wanted) {
    if (!holds) throw Invalid(name + " must be " + wanted);
  };
  if constexpr (is_optional<T>) {
    if (!value.is_null()) read(value, name, out.emplace());
  } else if constexpr (std::is_same_v<T, std::string>) {
    require(value.is_string(), "text");
    out = value.get_string();
  } else if constexpr (std::is_same_v<T, bool>) {
    require(value.is_bool(), "true or false");
    out = value.get_bool();
  } else if constexpr (std::is_integral_v<T>) {
    require(value.is_int64() && value.get_int64() >= 0, "a whole number");
    out = value.get_int64();
  } else if constexpr (std::is_enum_v<T>) {
    const auto named =
        catalog::enum_named<T>(value.is_string() ? value.get_string().subview() : "");
    require(named.has_value(), "one of:" + catalog::all_names_of<T>());
    out = *named;
  } else if constexpr (requires { out.emplace_back(); }) {
    require(value.is_array(), "a list");
    for (const json::value& item : value.get_array()) read(item, name, out.emplace_back());
  } else {
    require(value.is_object(), "an object");
    for (const auto& [key, member] : value.get_object()) {
      std::string known;
      each_member(out, [&](const char* field, auto& place) {
        known.append(" ").append(field);
        if (key == field) read(member, field, place);
      });
      require((known + ' ').contains(' ' + std::string(key) + ' '), "made of:" + known);
    }
  }
}

template <class Record>
void write_members(JsonWriter& json, const Record& record) {
  each_member(record, [&]<class T>(const char* name, const T& value) {
    if constexpr (is_optional<T>) {
      if (value) json.member(name, value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      json.member(name, value);
    } else {
      json.key(name).objects(value, [&](const auto& item) { write_members(json, item); });
    }
  });
}

json::value parsed(std::string_view text) {
  boost::system::error_code error;
  json::value value = json::parse(text, error);
  if (error) throw Invalid("the overrides cannot be read as JSON: " + error.message());
  return value;
}

}  // namespace

void write(JsonWriter& json, const catalog::Overrides& overrides) {
  json.object([&] { write_members(json, overrides); });
}

catalog::Overrides overrides_from(std::string_view json) {
  catalog::Overrides overrides;
  read(parsed(json), "the overrides", overrides);
  overrides.check();
  return overrides;
}

}  // namespace dovetail::daemon
