#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "access/ids.h"

namespace dovetail::catalog {

struct Property {
  std::string name;
  std::string value;
};

struct DimensionMember {
  std::string name;
  std::string parent;  // Empty at the top.
  std::string alias;
  std::optional<std::string> value;  // A number.
  std::vector<Property> properties;
};

// In an alternate, a member that the main one has too is borrowed, with all that is below it there.
struct Hierarchy {
  std::string name;
  std::vector<DimensionMember> members;  // Siblings are in order.
};

struct Dimension {
  enum class Id : std::int64_t {};

  Id id{};
  std::string name;
  access::ResourceId resource{};  // That it was loaded from, and whose access it follows.
  bool inherits = false;
  std::uint64_t version = 0;
  std::uint64_t size = 0;              // Of the main hierarchy.
  std::vector<Hierarchy> hierarchies;  // The main one first. Left out of lists.
};

}  // namespace dovetail::catalog
