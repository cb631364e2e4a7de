#pragma once

#include "catalog/model/profile.h"

namespace dovetail::catalog {

// The SQL type that holds every value of a profiled column. Times and timestamps are kept to the
// microsecond.
struct SqlType {
  // `integer` fits 64 bits. Longer integers are `decimal`, and a decimal that needs more than 38
  // digits is `float`.
  ColumnType type = ColumnType::text;
  int precision = 0;  // Of `integer` and `decimal`: how many digits in all.
  int scale = 0;
  bool zoned = false;

  static SqlType of(const ColumnProfile& column);
};

}  // namespace dovetail::catalog
