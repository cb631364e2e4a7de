#include "daemon/http/metrics.h"

#include <unistd.h>
#include <algorithm>
#include <format>
#include <fstream>
#include <utility>
#include "daemon/http/call.h"

namespace dovetail::daemon {

void RequestMetrics::count(Status status, std::chrono::duration<double> time) {
  ++by_status_.at(std::to_underlying(status) / 100);
  ++by_time_.at(std::ranges::lower_bound(bounds, time.count()) - bounds.begin());
  seconds_ += time.count();
}

std::string RequestMetrics::text() const {
  std::string text = "# TYPE dovetail_requests_total counter\n";
  for (const int digit : {2, 4, 5})
    text += std::format("dovetail_requests_total{{status=\"{}xx\"}} {}\n", digit,
                        by_status_.at(digit).load());
  text += "# TYPE dovetail_request_seconds histogram\n";
  std::uint64_t count = 0;
  for (std::size_t index = 0; index < by_time_.size(); ++index) {
    count += by_time_.at(index);
    text +=
        std::format("dovetail_request_seconds_bucket{{le=\"{}\"}} {}\n",
                    index < bounds.size() ? std::format("{}", bounds.at(index)) : "+Inf", count);
  }
  return text + std::format("dovetail_request_seconds_sum {}\ndovetail_request_seconds_count {}\n",
                            seconds_.load(), count);
}

Response metrics(const Call& call) {
  std::string text = "# TYPE dovetail_jobs gauge\n";
  using enum catalog::JobStatus;
  for (const auto status : {pending, running, success, error, cancelled})
    text += std::format("dovetail_jobs{{status=\"{}\"}} {}\n", name_of(status),
                        call.gate.count_jobs(status));
  const auto gauge = [&](const char* name, std::uint64_t value) {
    text += std::format("# TYPE {0} gauge\n{0} {1}\n", name, value);
  };
  gauge("dovetail_resources", call.gate.facets({}).total);
  gauge("dovetail_open_findings", call.gate.care().findings({}).items.size());
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  gauge("process_resident_memory_bytes", pages * getpagesize());
  return {.content_type = "text/plain; version=0.0.4",
          .body = text + call.services.requests.text()};
}

}  // namespace dovetail::daemon
