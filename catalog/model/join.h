#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "access/ids.h"
#include "catalog/model/tag.h"

namespace dovetail::catalog {

BOOST_DEFINE_FIXED_ENUM_CLASS(JoinKind, std::uint8_t, foreign_key, shared_tag, overlap)
BOOST_DEFINE_FIXED_ENUM_CLASS(JoinOrigin, std::uint8_t, inferred, declared, manual)

// Read from `from` to `to`.
BOOST_DEFINE_FIXED_ENUM_CLASS(Cardinality, std::uint8_t, one_one, one_many, many_one, many_many)

struct JoinSide {
  access::ResourceId resource{};
  std::vector<std::string> columns;

  auto operator<=>(const JoinSide&) const = default;
};

// Per side, the share of it that the other side has.
struct Overlap {
  double from = 0;
  double to = 0;
};

struct JoinStats {
  Cardinality cardinality = Cardinality::many_many;
  Overlap overlap;      // Of distinct keys.
  Overlap row_overlap;  // Of the rows that have a key.
  bool exact = false;
  bool known = true;  // False for a join that people decided on, and that is no longer inferred.
  std::optional<std::uint64_t> orphans;  // Of a foreign key: the rows whose key the parent lacks.
};

// In a foreign key, `from` is the child.
struct Join {
  JoinSide from;
  JoinSide to;
  JoinKind kind = JoinKind::foreign_key;
  JoinOrigin origin = JoinOrigin::inferred;
  ReviewState state = ReviewState::suggested;
  double confidence = 0;
  JoinStats stats;
  std::vector<std::string> evidence;  // In words; never quotes a cell.
};

inline Cardinality cardinality_of(bool from_repeats, bool to_repeats) {
  using enum Cardinality;
  if (from_repeats) return to_repeats ? many_many : many_one;
  return to_repeats ? one_many : one_one;
}

}  // namespace dovetail::catalog
