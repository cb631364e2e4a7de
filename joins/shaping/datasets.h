#pragma once

#include "catalog/query/language/compile.h"
#include "catalog/query/recipe.h"

namespace dovetail::joins {

// Turns tables, data objects and saved views into rows that a query can be asked of. The recipe
// must outlive it. Everything throws as `compile` does.
class Datasets {
 public:
  explicit Datasets(const catalog::Recipe& recipe) : recipe_(recipe) {}

  catalog::Dataset of(access::ResourceId id);

  // Each with its selection made, before they are appended.
  std::vector<catalog::Dataset> inputs_of(const catalog::Derivation& definition);

  // Notes the columns that the inputs have now, for the definition to expect from here on.
  void settle(catalog::Derivation& definition);

  std::vector<std::string> warnings;  // Of the saved views on the way.

 private:
  [[nodiscard]] catalog::Dataset of_object(const catalog::Recipe::Object& object) const;
  catalog::Dataset of_derivation(const catalog::Derivation& definition);

  const catalog::Recipe& recipe_;
  std::size_t expanded_ = 0;
};

std::vector<access::ResourceId> input_ids(const catalog::Derivation& definition);

}  // namespace dovetail::joins
