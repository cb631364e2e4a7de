#include "daemon/http/router.h"

#include <algorithm>
#include <format>

#include "access/token.h"
#include "catalog/model/failure.h"
#include "catalog/values/utf8.h"
#include "daemon/http/browser.h"
#include "daemon/http/call.h"
#include "daemon/http/page.h"
#include "daemon/jobs/attempt.h"
#include "daemon/log.h"

namespace dovetail::daemon {
namespace {

// If the path fits the route's, the segment that stands for {id}, or nothing for a route without.
std::optional<std::string_view> match(const Route& route, std::string_view path) {
  constexpr std::string_view placeholder = "{id}";
  if (!path.starts_with(api_root)) return std::nullopt;
  path.remove_prefix(api_root.size());
  const std::size_t at = route.path.find(placeholder);
  if (at == std::string_view::npos) return path == route.path ? std::optional("") : std::nullopt;
  if (!path.starts_with(route.path.substr(0, at))) return std::nullopt;
  const std::string_view id = path.substr(at, path.find('/', at) - at);
  if (path.substr(at + id.size()) != route.path.substr(at + placeholder.size()))
    return std::nullopt;
  return id;
}

Response with_header(Response response, const char* name, std::string value) {
  response.headers.emplace_back(name, std::move(value));
  return response;
}

// A browser sends its cookie with whatever another site makes it send, so a change needs more.
std::optional<catalog::Gate> gate_for(catalog::Store& store, const Request& request,
                                      const Route& route) {
  if (!route.options.needs_token) return catalog::Gate(store);
  const bool by_cookie = request.token.empty();
  const std::string secret = by_cookie ? session_secret(request) : request.token;
  auto gate = catalog::Gate::for_token(store, secret);
  if (!gate || gate->token()->is_session != by_cookie) return std::nullopt;
  // Comparing hashes takes a time that says nothing of the token.
  if (by_cookie && route.method != "GET" &&
      access::hash_token(request.header("x-csrf-token")) !=
          access::hash_token(csrf_token(secret))) {
    throw Refusal("send the session's csrf_token as X-CSRF-Token", Status::forbidden);
  }
  return gate;
}

// Ends a download once its user may no longer have it.
void watch_access(Response& response, const catalog::Gate& gate, access::ResourceId id) {
  response.stream = [stream = std::move(response.stream), gate, id](const Sink& sink) {
    stream([&](std::string_view piece) {
      const auto now = gate.renewed();
      if (!now || !now->has_data(id)) throw access::AccessDenied();
      sink(piece);
    });
  };
}

access::ResourceId resource_of(const Route& route, const Call& call) {
  return route.path.starts_with("/jobs")
             ? call.gate.job(id_from<catalog::JobId>(call.id, "job")).task.resource.value()
             : call.resource();
}

Response run(const Route& route, const Call& call) try {
  constexpr std::size_t longest_action = 256;
  call.gate.set_action(
      catalog::valid_utf8(
          std::format("{} {}", route.method, call.request.path).substr(0, longest_action)),
      route.options.audits_body ? call.request.body : "");
  Response response = route.handle(call);
  if (route.options.reads_rows) call.gate.record(catalog::AuditKind::read, "");
  if (route.options.reads_rows && response.stream)
    watch_access(response, call.gate, resource_of(route, call));
  return response;
} catch (const access::AccessDenied& error) {
  call.gate.record(catalog::AuditKind::denial, "");
  return problem(Status::forbidden, error.what());
}

}  // namespace

std::vector<Route> all_routes() {
  std::vector<Route> routes;
  for (const auto group :
       {service_routes, resource_routes, job_routes, connect_routes, object_routes, export_routes,
        exchange_routes, query_routes, shape_routes, dimension_routes, account_routes, rule_routes,
        source_routes, care_routes, tag_routes}) {
    routes.append_range(group());
  }
  return routes;
}

Response Router::answer(const Request& request) const {
  const auto start = std::chrono::steady_clock::now();
  Response response;
  if (const auto error = attempt([&] { response = dispatch(request); })) {
    log_warning("a request failed",
                {{"method", request.method}, {"path", request.path}, {"error", *error}});
    response = problem(Status::internal_error, "the request failed; the daemon's log says why");
  }
  services_.requests.count(response.status, std::chrono::steady_clock::now() - start);
  return response;
}

Response Router::dispatch(const Request& request) const {
  const std::string_view method =
      request.method == "HEAD" ? "GET" : std::string_view(request.method);
  if (method == "GET" && request.path != "/api" && !request.path.starts_with("/api/"))
    return page_file(request.path);
  std::string allowed;
  for (const Route& route : routes_) {
    const auto id = match(route, request.path);
    if (!id) continue;
    if (route.method == method) return call(route, request, *id);
    allowed.append(allowed.empty() ? "" : ", ").append(route.method);
  }
  if (allowed.empty()) {
    return problem(Status::not_found,
                   std::format("there is no such route; try {}/resources", api_root));
  }
  return with_header(problem(Status::method_not_allowed, "this route takes " + allowed), "Allow",
                     allowed);
}

Response Router::call(const Route& route, const Request& request, std::string_view id) const try {
  check_host_and_origin(request, services_.http);
  auto gate = gate_for(store_, request, route);
  if (!gate) {
    return with_header(
        problem(Status::unauthorized, "send a valid token, as `Authorization: Bearer TOKEN`"),
        "WWW-Authenticate", "Bearer");
  }
  return run(route, {request, id, *gate, services_});
} catch (const Refusal& refusal) {
  return problem(refusal.status(), refusal.what());
} catch (const catalog::UnknownCursor& error) {
  return problem(Status::bad_request, error.what());
} catch (const catalog::TooManyAttempts& error) {
  return with_header(problem(Status::too_many_requests, error.what()), "Retry-After", "900");
} catch (const catalog::NotFound& error) {
  return problem(Status::not_found, error.what());
} catch (const catalog::Invalid& error) {
  return problem(Status::bad_request, catalog::valid_utf8(error.what()));
} catch (const catalog::Conflict& error) {
  return problem(Status::conflict, catalog::valid_utf8(error.what()));
} catch (const catalog::Outdated& error) {
  return problem(Status::precondition_failed, error.what());
} catch (const catalog::Cancelled&) {
  return problem(Status::unavailable, "the daemon is stopping");
}

}  // namespace dovetail::daemon
