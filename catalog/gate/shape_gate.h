#pragma once

#include <span>
#include "catalog/gate/caller.h"
#include "catalog/gate/views.h"
#include "catalog/query/language/term.h"
#include "catalog/query/recipe.h"

namespace dovetail::catalog {

// The part of the gate for queries, and for what people keep of them. A definition may quote
// values, and so takes access to the data.
class ShapeGate {
 public:
  explicit ShapeGate(const Caller& caller) : caller_(caller) {}

  [[nodiscard]] access::Guarded<Recipe> recipe(std::span<const access::ResourceId> resources) const;

  [[nodiscard]] Derived show(access::ResourceId id) const;

  // Adds one, or with `id` replaces it. Throws Invalid for a cycle, and Conflict if the name is
  // taken.
  access::ResourceId save(std::optional<access::ResourceId> id, Derived derived,
                          std::span<const Term> columns);
  void remove(access::ResourceId id);

  // What the source of the resource says; empty if nothing.
  [[nodiscard]] std::string default_schema(access::ResourceId id) const;

  [[nodiscard]] std::vector<SavedFilter> filters(access::ResourceId id) const;
  [[nodiscard]] SavedFilter filter(SavedFilter::Id id) const;
  SavedFilter save(SavedFilter filter);
  void remove(SavedFilter::Id id);

  [[nodiscard]] std::vector<Publication> publications() const;
  [[nodiscard]] access::ResourceId published(std::string_view name) const;
  void publish(const Publication& publication);

 private:
  const Caller& caller_;
};

}  // namespace dovetail::catalog
