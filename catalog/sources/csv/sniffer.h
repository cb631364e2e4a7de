#pragma once

#include "catalog/model/reading.h"
#include "catalog/sources/csv/syntax_finder.h"

namespace dovetail::catalog::csv {

// Where the table is in a file, and how it is written.
struct Layout {
  Syntax syntax;
  Habits habits;
  Dialect dialect;
  std::vector<std::string> names;  // As they are written, or empty strings.
  std::uint64_t skipped_bytes =
      0;            // Not even split: a byte order mark, or lines that people said to skip.
  Place first_row;  // In the tidied text that follows them.
  std::size_t row_bytes = 1;  // On average, near the top.
  bool is_even = false;       // It has several rows and columns, and hardly a row differs.
  std::vector<std::string> warnings;
  Quirks quirks;
};

// Judges by the top of a text in UTF-8. `usual_delimiter` is the one that its name suggests. Throws
// Failure if it is empty or not text.
Layout find_layout(const Input& input, char usual_delimiter, Overrides overrides);

// Cuts the rows into blocks. `from` is a place in the file, for one that needs no tidying.
BlockCutter cutter_for(const Input& input, const Layout& layout, std::optional<Place> from,
                       std::size_t block_bytes);

}  // namespace dovetail::catalog::csv
