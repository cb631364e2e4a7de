#pragma once

#include "daemon/http/call.h"

namespace dovetail::daemon {

// Describes all routes.
Response openapi(const Call& call);

}  // namespace dovetail::daemon
