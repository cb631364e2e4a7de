#include "daemon/http/metrics.h"
#include "daemon/http/openapi.h"
#include "daemon/http/routes.h"

namespace dovetail::daemon {
namespace {

Response health(const Call& /*call*/) { return {.body = "{\"status\":\"ok\"}\n"}; }

}  // namespace

std::vector<Route> service_routes() {
  return {
      {"GET", "/health", "Says that the daemon is up", health, {.needs_token = false}},
      {"GET", "/metrics", "Gives figures for Prometheus", metrics},
      {"GET", "/openapi.json", "Describes these routes", openapi, {.needs_token = false}},
  };
}

}  // namespace dovetail::daemon
