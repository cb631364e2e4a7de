#pragma once

#include <boost/describe/enum.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace dovetail::catalog {

// The public name of a value of a described enum. An enumerator whose name would be a C++ keyword
// ends in an underscore, which is no part of its name.
template <class Enum>
std::string_view name_of(Enum value) {
  std::string_view name = boost::describe::enum_to_string(value, "");
  if (name.ends_with('_')) name.remove_suffix(1);
  return name;
}

template <class Enum>
std::optional<Enum> enum_named(std::string_view name) {
  std::optional<Enum> found;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto enumerator) {
    if (name_of(enumerator.value) == name) found = enumerator.value;
  });
  return found;
}

// Each after a space.
template <class Enum>
std::string all_names_of() {
  std::string names;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
      [&](auto each) { names.append(" ").append(name_of(each.value)); });
  return names;
}

}  // namespace dovetail::catalog
