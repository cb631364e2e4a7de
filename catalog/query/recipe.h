#pragma once

#include <map>
#include "catalog/model/data_object.h"
#include "catalog/model/query.h"
#include "catalog/query/table.h"

namespace dovetail::catalog {

// All that it takes to get the rows of some resources. Each of them, and each that they are made
// from, is in one of the first three.
struct Recipe {
  struct Object {
    JoinGraph graph;
    std::vector<std::optional<JoinMeasure>> measures;
  };

  Tables tables;  // Extracts too.
  std::map<access::ResourceId, Object> objects;
  std::map<access::ResourceId, Derivation> derivations;
  std::optional<std::int64_t> oldest_extract;  // When its rows were read.
  bool names_hidden_inputs = false;            // The caller sees only the result.
};

}  // namespace dovetail::catalog
