#pragma once

#include "catalog/gate/sight.h"

namespace dovetail::catalog {

// The visible resources that pass the filter, by source and name. Those of a search come with the
// ones that match by name first, then shorter names. The order of two resources depends on them
// alone, and so says nothing of hidden ones, as a rank by word frequency would. In an order by
// size or rows, those without access to their data come last.
Page<ListedResource> browse(Sight& sight, const ResourceFilter& filter,
                            const PageRequest<access::ResourceId>& request);

// Shows the card of each visible resource.
void visit_visible(Sight& sight, const std::function<void(const Card&, access::Level)>& visit);

Facets count_facets(Sight& sight, const ResourceFilter& filter);

}  // namespace dovetail::catalog
