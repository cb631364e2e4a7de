#pragma once

#include <cstdint>

#include "catalog/model/join.h"
#include "joins/inference/columns.h"

namespace dovetail::joins {

// How many of a child's keys a parent has, out of those that were looked for.
struct Containment {
  std::uint64_t keys = 0;
  std::uint64_t keys_found = 0;
  std::uint64_t rows = 0;
  std::uint64_t rows_found = 0;
  bool whole = false;  // Every key of the child was looked for, and not just a sample.

  void add(const catalog::KeySketch::Key& key, bool found);

  // Whether enough keys were looked for to judge by.
  [[nodiscard]] bool decided() const;
  // With nothing looked for, nothing is missing.
  [[nodiscard]] double key_share() const;
  [[nodiscard]] double row_share() const;
};

// Of a parent that has all the child's keys.
Containment full_containment(const Column& child);

// What the profiles and sketches tell, without reading the data.
Containment estimate_containment(const Column& child, const Column& parent);

// The parent is unique.
catalog::JoinStats join_stats(const Column& child, const Column& parent,
                              const Containment& containment);

// Of a key that is declared, whose parent may not be.
catalog::JoinStats declared_stats(const Column& child, const Column& parent,
                                  const Containment& containment);

}  // namespace dovetail::joins
