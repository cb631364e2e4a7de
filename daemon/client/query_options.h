#pragma once

#include "daemon/client/invocation.h"

namespace dovetail::daemon {

// The parameters, and after them the options that make a query.
std::vector<Parameter> with_query(std::vector<Parameter> parameters);

// With what those options say in place of what it had.
json::object query_from(const Invocation& call, json::object query = {});

}  // namespace dovetail::daemon
