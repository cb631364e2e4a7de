#pragma once

#include "catalog/gate/sight.h"

namespace dovetail::catalog {

// Both sides must be visible.
JoinView view_of(Sight& sight, Join join);

// As `Gate::joins`. It reads little more than the page.
Page<JoinView> browse_joins(Sight& sight, std::optional<access::ResourceId> of,
                            const PageRequest<JoinId>& request,
                            const std::optional<std::string>& source);

// As `Gate::usable_joins`.
std::vector<Join> usable_joins(Sight& sight);

}  // namespace dovetail::catalog
