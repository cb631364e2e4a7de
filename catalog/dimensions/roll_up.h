#pragma once

#include "catalog/dimensions/tree.h"
#include "catalog/query/value_rows.h"

namespace dovetail::catalog {

struct RollUp {
  std::vector<std::optional<Value>> totals;  // For each node, its own amount and all below it.
  std::optional<Value> unmatched;            // The sum of the amounts that have no member here.
};

// Each row is a member's name and an amount.
RollUp roll_up(const Tree& tree, const ValueRows& amounts);

// Such rows, of the members' own values.
ValueRows own_values(const Tree& tree);

}  // namespace dovetail::catalog
