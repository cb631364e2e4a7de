#include "daemon/http/call.h"

#include <charconv>
#include <format>
#include "daemon/http/body.h"
#include "daemon/http/routes.h"
#include "daemon/jobs/queue.h"
#include "daemon/json/documents.h"

namespace dovetail::daemon {
namespace {

constexpr std::size_t default_limit = 100;
constexpr std::size_t largest_limit = 1000;

constexpr std::size_t longest_description = 64 << 10;

}  // namespace

std::optional<std::string_view> Call::parameter(std::string_view name) const {
  const auto found = request.query.find(name);
  if (found == request.query.end()) return std::nullopt;
  return found->second;
}

std::size_t Call::limit() const {
  const auto text = parameter("limit");
  if (!text) return default_limit;
  std::size_t limit = 0;
  const auto* end = text->end();
  if (std::from_chars(text->begin(), end, limit).ptr != end || limit == 0 ||
      limit > largest_limit) {
    throw Refusal(std::format("limit must be a number from 1 to {}", largest_limit));
  }
  return limit;
}

std::vector<std::string> Call::parameters(std::string_view name) const {
  std::vector<std::string> values;
  for (auto [next, end] = request.query.equal_range(name); next != end; ++next)
    values.push_back(next->second);
  return values;
}

access::ResourceId resource_from(const Body& body, std::string_view field) {
  return id_from<access::ResourceId>(body.text(field), "resource");
}

std::string description_from(const Body& body, const std::string& if_absent) {
  std::string description = body.text("description", if_absent);
  if (description.size() > longest_description)
    throw Refusal(std::format("a description holds at most {} bytes", longest_description));
  return description;
}

std::string name_from(const Call& call, const Body& body) {
  if (call.id.empty()) return body.text("name");
  if (body.text("name", std::string(call.id)) != call.id) throw Refusal("a name cannot be changed");
  return std::string(call.id);
}

Response respond_queued(const Call& call, const catalog::Job& job) {
  call.services.queue.wake();
  Response response = respond_with(job);
  response.status = Status::accepted;
  response.headers.emplace_back("Location", std::format("{}/jobs/{}", api_root, id_text(job.id)));
  return response;
}

}  // namespace dovetail::daemon
