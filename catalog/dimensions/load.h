#pragma once

#include "catalog/model/dimension.h"
#include "catalog/model/query.h"
#include "catalog/query/value_rows.h"

namespace dovetail::catalog {

// The columns that make a dimension: `child` and `parent`, or else `levels`, from the top down.
struct DimensionColumns {
  std::string child;
  std::string parent;
  std::vector<std::string> levels;
  std::string alias;
  std::string value;
  std::vector<std::string> properties;

  // Throws Invalid unless they are of one of the two kinds.
  [[nodiscard]] Query query() const;
};

// From the rows of that query. Throws Invalid if they contradict each other.
std::vector<DimensionMember> members_from(const DimensionColumns& columns, const ValueRows& rows);

}  // namespace dovetail::catalog
