#include "catalog/values/documents.h"

namespace dovetail::catalog {

namespace json = boost::json;

const json::value* value_in(const json::value& value, std::string_view pointer) {
  boost::system::error_code error;
  return value.find_pointer(pointer, error);
}

std::string text_in(const json::value& value, std::string_view pointer) {
  const json::value* found = value_in(value, pointer);
  if (found != nullptr && found->is_int64()) return std::to_string(found->get_int64());
  return found != nullptr && found->is_string() ? std::string(found->get_string()) : "";
}

std::span<const json::value> items_in(const json::value& value, std::string_view pointer) {
  const json::value* found = value_in(value, pointer);
  if (found == nullptr || found->is_null()) return {};
  return found->is_array() ? std::span(found->get_array()) : std::span(found, 1);
}

std::vector<std::string> texts_in(const json::value& value, std::string_view pointer) {
  std::vector<std::string> texts;
  for (const json::value& item : items_in(value, pointer)) texts.push_back(text_in(item, ""));
  return texts;
}

}  // namespace dovetail::catalog
