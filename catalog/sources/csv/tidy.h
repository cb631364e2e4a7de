#pragma once

#include "catalog/sources/csv/marks.h"
#include "catalog/sources/input/input.h"

namespace dovetail::catalog::csv {

// Ways of writing fields that the quick tokenizer does not know.
struct Habits {
  bool backslashes = false;  // They escape quotes, delimiters and themselves.
  bool padding = false;      // Spaces before a field are not part of it.
  bool bare_quotes = false;  // Inside a quoted field, they may not be doubled.

  bool operator==(const Habits&) const = default;
};

// The same lines and fields, written as RFC 4180 has it.
Stream tidy(Stream text, const Syntax& syntax, const Habits& habits);

}  // namespace dovetail::catalog::csv
