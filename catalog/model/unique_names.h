#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include "catalog/model/data_object.h"

namespace dovetail::catalog {

// Hands out names that differ in more than letter case, as SQL needs them to.
class UniqueNames {
 public:
  // False if it is taken.
  bool claim(const std::string& name);

  // The name, or else the first that is free of `name_2`, `name_3` and so on.
  std::string claim_like(const std::string& name);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> tried_;  // How many numbers after each name.
};

// Names the columns of a data object. One whose own name is taken gets its member's alias in front.
void name_object_columns(std::span<ObjectColumn> columns);

}  // namespace dovetail::catalog
