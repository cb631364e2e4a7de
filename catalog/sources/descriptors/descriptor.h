#pragma once

#include <boost/json/value.hpp>
#include <span>
#include <string>
#include <vector>
#include "catalog/sources/connector.h"
#include "catalog/values/any_case.h"
#include "catalog/values/documents.h"

namespace dovetail::catalog {

// What a file in a source says of one of the tables there.
struct Described {
  std::string file;  // Relative to the descriptor. Without one, the table goes by its name.
  std::string name;
  std::string description;
  std::vector<DeclaredColumn> columns;  // Only their names and comments.
  std::vector<std::vector<std::string>> keys;
  std::vector<DeclaredKey> references;  // Each to the `name` of another, or to `full_name`.
  std::string identifier;               // What its database calls it, if not by `name`.
  std::string source;  // Of dbt, whose names hold within a source, and in all files.
};

inline std::string full_name(const std::string& source, const std::string& name) {
  return source.empty() ? name : lower_case(source + '\n' + name);
}

// These pass over whatever is not as the format has it.
std::vector<Described> read_data_package(const boost::json::value& package);
std::vector<Described> read_dbt_properties(const boost::json::value& properties);

}  // namespace dovetail::catalog
