#pragma once

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <span>
#include <string>

namespace dovetail::catalog {

// What a column is called if it has no name, or one that may be data.
inline std::string numbered_column(std::size_t position) {
  return "column" + std::to_string(position + 1);
}

// Puts the number of its column in place of each name.
void number_names(std::span<std::string> names, const auto& columns) {
  for (std::string& name : names) {
    const auto found =
        std::ranges::find_if(columns, [&](const auto& each) { return each.name == name; });
    name = numbered_column(found - columns.begin());
  }
}

// As SQL finds it, in any case of A to Z. Null if there is none.
auto* column_called(auto& columns, std::string_view name) {
  const auto found = std::ranges::find_if(columns, [&](const auto& each) {
    return each.name.size() == name.size() && boost::iequals(each.name, name);
  });
  return found != columns.end() ? &*found : nullptr;
}

}  // namespace dovetail::catalog
