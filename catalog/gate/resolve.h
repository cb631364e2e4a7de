#pragma once

#include "catalog/gate/sight.h"

namespace dovetail::catalog {

// As `Gate::resolve`.
access::ResourceId resolve(Sight& sight, const std::string& reference,
                           std::optional<ResourceKind> kind);

}  // namespace dovetail::catalog
