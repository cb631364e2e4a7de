#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <string>

namespace dovetail::daemon {

// What a curation file calls a resource, in place of its id.
std::string reference_to(std::string_view kind, const std::string& source, const std::string& name);

// Puts the result in place of each id, or each such name.
void replace_references(boost::json::value& value,
                        const std::function<std::string(const std::string&)>& replace);

}  // namespace dovetail::daemon
