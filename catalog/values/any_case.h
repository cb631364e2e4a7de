#pragma once

#include <Poco/UTF8String.h>
#include <algorithm>
#include <string>

namespace dovetail::catalog {

// In any script.
inline std::string lower_case(const std::string& text) { return Poco::UTF8::toLower(text); }

// The column that a key or a description names, or null. The very spelling goes first.
auto* declared_column(auto& columns, const std::string& name, bool in_any_case = true) {
  auto found = std::ranges::find_if(columns, [&](const auto& each) { return each.name == name; });
  if (found == columns.end() && in_any_case)
    found = std::ranges::find_if(
        columns, [&](const auto& each) { return Poco::UTF8::icompare(each.name, name) == 0; });
  return found != columns.end() ? &*found : nullptr;
}

}  // namespace dovetail::catalog
