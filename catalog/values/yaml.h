#pragma once

#include <boost/json/value.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace dovetail::catalog {

// Any YAML reader gets the same values from it, and text as text.
std::string to_yaml(const boost::json::value& document);

enum class RepeatedKeys : std::uint8_t { refused, last_counts };

// The first document, with its aliases and merge keys resolved. JSON is YAML too. Throws Invalid,
// which quotes none of it.
boost::json::value from_yaml(std::string_view text, RepeatedKeys repeated = RepeatedKeys::refused);

}  // namespace dovetail::catalog
