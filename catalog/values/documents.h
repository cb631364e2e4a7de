#pragma once

#include <boost/json/value.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dovetail::catalog {

// What is at a JSON pointer, or null.
const boost::json::value* value_in(const boost::json::value& value, std::string_view pointer);

// What a document from elsewhere has at a JSON pointer, or nothing if that is of another kind.
std::string text_in(const boost::json::value& value, std::string_view pointer);

// A single value counts as a list of one.
std::span<const boost::json::value> items_in(const boost::json::value& value,
                                             std::string_view pointer);
std::vector<std::string> texts_in(const boost::json::value& value, std::string_view pointer);

}  // namespace dovetail::catalog
