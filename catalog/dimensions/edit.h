#pragma once

#include "catalog/model/dimension.h"
#include "catalog/model/enum_names.h"

namespace dovetail::catalog {

BOOST_DEFINE_FIXED_ENUM_CLASS(EditAction, std::uint8_t, add, move, delete_, set, sort, clear,
                              add_hierarchy, delete_hierarchy)

struct DimensionEdit {
  EditAction action = EditAction::add;
  std::string hierarchy;
  std::string member;
  std::string parent;
  std::optional<std::string> alias;
  std::optional<std::string> value;  // Empty text takes it away.
  std::vector<Property> properties;  // Likewise.
};

// Throws Invalid, and then leaves the dimension unfit for use.
void apply(Dimension& dimension, const DimensionEdit& edit);

// Throws Invalid unless each of its hierarchies is sound.
void check_hierarchies(const Dimension& dimension);

}  // namespace dovetail::catalog
