#pragma once

#include <boost/json/value.hpp>
#include <span>
#include <string>
#include <vector>
#include "catalog/sources/connector.h"
#include "catalog/values/documents.h"

namespace dovetail::catalog {

// What a file in a source says of one of the tables there.
struct Described {
  std::string file;  // Relative to the descriptor. Without one, the table goes by its name.
  std::string name;
  std::string description;
  std::vector<DeclaredColumn> columns;  // Only their names and comments.
  std::vector<std::vector<std::string>> keys;
  std::vector<DeclaredKey> references;  // Each to the `name` of another.
  std::string identifier;               // What its source calls it, if not by `name`.
};

// These pass over whatever is not as the format has it.
std::vector<Described> read_data_package(const boost::json::value& package);
std::vector<Described> read_dbt_properties(const boost::json::value& properties);

}  // namespace dovetail::catalog
