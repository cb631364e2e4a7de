#pragma once

#include <span>
#include <string>
#include "catalog/model/failure.h"
#include "catalog/query/sql.h"

namespace dovetail::catalog {

// The database would not give the same answer as the others, and so the plan must run here.
class BeyondDialect : public Failure {
 public:
  using Failure::Failure;
};

// The arguments are SQL already. Throws BeyondDialect, or Invalid if the result is too long.
std::string spell_call(std::string_view function, std::span<const std::string> arguments,
                       SqlDialect dialect);

}  // namespace dovetail::catalog
