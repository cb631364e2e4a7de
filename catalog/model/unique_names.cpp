#include "catalog/model/unique_names.h"

#include <boost/algorithm/string/case_conv.hpp>

namespace dovetail::catalog {

bool UniqueNames::claim(const std::string& name) {
  return taken_.insert(boost::to_lower_copy(name)).second;
}

std::string UniqueNames::claim_like(const std::string& name) {
  std::string free_name = name;
  while (!claim(free_name)) free_name = name + '_' + std::to_string(2 + tried_[name]++);
  return free_name;
}

void name_object_columns(std::span<ObjectColumn> columns) {
  UniqueNames names;
  for (ObjectColumn& each : columns)
    each.name =
        names.claim(each.column) ? each.column : names.claim_like(each.alias + '_' + each.column);
}

}  // namespace dovetail::catalog
