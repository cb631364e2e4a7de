#pragma once

#include "catalog/model/overrides.h"
#include "catalog/sources/csv/header.h"
#include "catalog/sources/csv/tidy.h"

namespace dovetail::catalog::csv {

// The first rows of a text that are not empty, as one syntax splits them.
struct Head {
  static constexpr std::size_t most_rows = 100;

  Syntax syntax;
  Habits habits;
  std::vector<Row> rows;
  std::size_t width = 0;  // The commonest number of fields.
  double agreement = 0;   // The share of rows that have it, comments aside.
  bool stray_quotes = false;
};

// The syntax that makes the best table of `top` from `start` on. `usual_delimiter` wins where the
// text does not decide.
Head find_syntax(std::string_view top, Place start, char usual_delimiter,
                 const Overrides& overrides);

}  // namespace dovetail::catalog::csv
