#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dovetail::daemon {

enum class Status : std::uint16_t {
  ok = 200,
  created = 201,
  accepted = 202,
  no_content = 204,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  request_timeout = 408,
  conflict = 409,
  precondition_failed = 412,
  content_too_large = 413,
  precondition_required = 428,
  too_many_requests = 429,
  internal_error = 500,
  unavailable = 503,
};

// The path and the query are decoded, and valid UTF-8.
struct Request {
  std::string method;
  std::string path;
  std::multimap<std::string, std::string, std::less<>> query;  // Without the empty ones.
  std::map<std::string, std::string, std::less<>> headers;     // By their names in lower case.
  std::string token;
  std::string body;
  bool takes_chunks = true;  // HTTP/1.0 has none.

  // Empty if it is absent.
  [[nodiscard]] std::string_view header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
  }
};

using Sink = std::function<void(std::string_view)>;

struct Response {
  Status status = Status::ok;
  std::string content_type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  // In place of a body. If it throws, the response is broken off, so that it cannot pass for whole.
  std::function<void(const Sink&)> stream;
};

// Ends a request with an error that is the caller's to mend.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& detail, Status status = Status::bad_request)
      : std::runtime_error(detail), status_(status) {}

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

// An RFC 9457 problem document.
Response problem(Status status, std::string_view detail);

}  // namespace dovetail::daemon
