#pragma once

#include <boost/json/value.hpp>
#include <optional>
#include <string>
#include <string_view>

// The daemon's numbers may have more digits than a double. So fractions and long integers are held
// as strings, behind a byte that no text has.
namespace dovetail::daemon {

// Nothing if it is not JSON.
std::optional<boost::json::value> parse_exactly(std::string_view text);

// With each number as the daemon wrote it.
std::string serialize_exactly(const boost::json::value& value);

// A string's text, or the digits of a number that is held as one.
std::string_view text_or_digits(const boost::json::string& held);

}  // namespace dovetail::daemon
