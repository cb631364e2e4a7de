#include "daemon/http/body.h"

#include <algorithm>
#include <boost/json/parse.hpp>
#include <utility>

#include <boost/json/serialize.hpp>
#include <format>
#include <span>
#include "daemon/http/message.h"

namespace dovetail::daemon {
namespace {

namespace json = boost::json;

constexpr std::size_t deepest_nesting = 16;

json::object parse_object(std::string_view text) {
  json::parse_options options;
  options.max_depth = deepest_nesting;
  boost::system::error_code error;
  json::value value = json::parse(text, error, {}, options);
  if (error) throw Refusal("the body cannot be read as JSON: " + error.message());
  if (!value.is_object()) throw Refusal("the body must be a JSON object");
  return std::move(value.get_object());
}

}  // namespace

struct Body::Fields {
  json::object object;
  std::string place;  // Such as `joins[0].`.

  [[nodiscard]] const json::value* find(std::string_view name) const {
    const json::value* value = object.if_contains(name);
    return value != nullptr && !value->is_null() ? value : nullptr;
  }

  [[noreturn]] void refuse(std::string_view name, std::string_view wanted) const {
    throw Refusal(std::format("{}{} {}must be {}", place, name,
                              find(name) == nullptr ? "is required, and " : "", wanted));
  }

  [[nodiscard]] const json::value& get(std::string_view name, json::kind kind,
                                       std::string_view wanted) const {
    const json::value* value = find(name);
    if (value == nullptr || value->kind() != kind) refuse(name, wanted);
    return *value;
  }

  [[nodiscard]] std::span<const json::value> list(std::string_view name, json::kind kind,
                                                  std::string_view wanted) const {
    if (find(name) == nullptr) return {};
    const json::array& items = get(name, json::kind::array, wanted).get_array();
    if (!std::ranges::all_of(items, [&](const json::value& item) { return item.kind() == kind; }))
      refuse(name, wanted);
    return items;
  }
};

Body::Body(std::string_view text) : Body(Fields{parse_object(text)}) {}
Body::Body(Fields fields) : fields_(std::make_shared<Fields>(std::move(fields))) {}

void Body::allow_only(std::initializer_list<std::string_view> names) const {
  for (const auto& field : fields_->object) {
    if (std::ranges::contains(names, std::string_view(field.key()))) continue;
    std::string detail =
        "unknown field \"" + fields_->place + std::string(field.key()) + "\"; the known ones are:";
    for (const std::string_view name : names) detail.append(" ").append(name);
    throw Refusal(detail);
  }
}

bool Body::has(std::string_view name) const { return fields_->find(name) != nullptr; }

std::string Body::text(std::string_view name) const {
  return std::string(fields_->get(name, json::kind::string, "a string").get_string());
}

bool Body::flag(std::string_view name, bool if_absent) const {
  return has(name) ? fields_->get(name, json::kind::bool_, "true or false").get_bool() : if_absent;
}

std::uint64_t Body::number(std::string_view name) const {
  constexpr std::string_view wanted = "a whole number from 0";
  const std::int64_t number = fields_->get(name, json::kind::int64, wanted).get_int64();
  if (number < 0) fields_->refuse(name, wanted);
  return number;
}

Body Body::object(std::string_view name) const {
  return Body(Fields{fields_->get(name, json::kind::object, "an object").get_object(),
                     std::format("{}{}.", fields_->place, name)});
}

std::vector<std::string> Body::texts(std::string_view name) const {
  std::vector<std::string> texts;
  for (const json::value& item : fields_->list(name, json::kind::string, "a list of strings"))
    texts.emplace_back(item.get_string());
  return texts;
}

std::vector<Body> Body::objects(std::string_view name) const {
  std::vector<Body> objects;
  for (const json::value& item : fields_->list(name, json::kind::object, "a list of objects")) {
    objects.push_back(Body(
        Fields{item.get_object(), std::format("{}{}[{}].", fields_->place, name, objects.size())}));
  }
  return objects;
}

std::string Body::json_of_object(std::string_view name) const {
  return json::serialize(fields_->get(name, json::kind::object, "an object"));
}

}  // namespace dovetail::daemon
