#pragma once

#include <map>
#include <string>
#include <vector>
#include "access/ids.h"
#include "catalog/model/tag.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// By column, the most confident first.
std::map<std::string, std::vector<ColumnTag>> find_tags(Database& database, access::ResourceId id);

struct UndecidedTag {
  access::ResourceId resource{};
  std::string column;
  ColumnTag tag;
  double urgency = 0;  // Its confidence, weighed by its sensitivity.
};

// The most urgent first.
void visit_undecided_tags(Database& database, const Visitor<const UndecidedTag&>& visit);

}  // namespace dovetail::catalog
