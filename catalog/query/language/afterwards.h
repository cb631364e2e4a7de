#pragma once

#include "catalog/query/language/compile.h"
#include "catalog/query/value_rows.h"

namespace dovetail::catalog {

// Works out what the measures say after THEN, in place. The rows are all that the plan gives.
// Throws Invalid, with the position, even if there are none.
void work_out_afterwards(const Compiled& query, ValueRows& rows);

}  // namespace dovetail::catalog
