#pragma once

#include "catalog/gate/caller.h"
#include "catalog/model/dimension.h"

namespace dovetail::catalog {

// The part of the gate for dimensions. They hold cell values, and so are there only for whoever has
// access to the data that they came from.
class DimensionGate {
 public:
  explicit DimensionGate(const Caller& caller) : caller_(caller) {}

  [[nodiscard]] std::vector<Dimension> list() const;
  [[nodiscard]] Dimension load(Dimension::Id id) const;

  // Adds one whose id is 0, with the origins of `original` if it is a copy. Throws Conflict if the
  // name is taken, or if it was changed since it was loaded.
  void save(Dimension& dimension, std::optional<Dimension::Id> original = {});
  void remove(Dimension::Id id);

 private:
  const Caller& caller_;
};

}  // namespace dovetail::catalog
