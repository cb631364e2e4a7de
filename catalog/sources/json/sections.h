#pragma once

#include <vector>
#include "catalog/sources/input/input.h"
#include "catalog/sources/reader.h"

namespace dovetail::catalog::json {

// A run of records in a file.
struct Section {
  enum class Kind : std::uint8_t {
    lines,     // One to a line.
    sequence,  // Values one after another, or just one.
    items,     // Of an array.
    entries,   // Of an object that is used as a map.
  };

  Kind kind = Kind::lines;
  std::uint64_t offset = 0;  // Of its first byte.
  std::uint64_t line = 1;
  std::string path;  // The keys that lead to it, with dots between them.
  std::uint64_t bytes = 0;
  bool holds_objects = false;
  char newline = '\n';
};

struct Outline {
  std::vector<Section> sections;  // The main one first.
  std::vector<std::string> warnings;
};

// Finds where the records are. Throws Failure.
Outline outline_of(const Input& input, const Overrides& overrides);

}  // namespace dovetail::catalog::json
