#include "daemon/json/references.h"

#include <boost/json.hpp>

namespace dovetail::daemon {

namespace json = boost::json;

std::string reference_to(std::string_view kind, const std::string& source,
                         const std::string& name) {
  return kind == "data_object" || kind == "derived" ? '@' + name : source + ':' + name;
}

void replace_references(json::value& value,
                        const std::function<std::string(const std::string&)>& replace) {
  if (json::array* items = value.if_array()) {
    for (json::value& item : *items) replace_references(item, replace);
  }
  if (!value.is_object()) return;
  for (auto& member : value.get_object()) {
    json::value& content = member.value();
    if (content.is_string() && (member.key() == "resource" || member.key() == "base"))
      content = replace(std::string(content.get_string()));
    replace_references(content, replace);
  }
}

}  // namespace dovetail::daemon
