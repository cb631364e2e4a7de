#pragma once

#include "catalog/model/profile.h"

namespace dovetail::catalog {

// Hides the samples, top values and extremes, and drops the figures that would give them away.
void mask(ColumnProfile& column);

// Leaves the separators, and of a long number its last digits, as receipts do.
void hide(Value& value);

}  // namespace dovetail::catalog
