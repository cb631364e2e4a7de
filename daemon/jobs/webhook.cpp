#include "daemon/jobs/webhook.h"

#include <Poco/Net/HTTPRequest.h>
#include <Poco/Net/HTTPResponse.h>
#include <algorithm>
#include <condition_variable>
#include <format>
#include "catalog/gate/gate.h"
#include "catalog/sources/http_session.h"
#include "catalog/store/findings.h"
#include "daemon/jobs/attempt.h"
#include "daemon/json/care.h"
#include "daemon/log.h"

namespace dovetail::daemon {
namespace {

namespace net = Poco::Net;
using namespace std::chrono_literals;

void post(const std::string& url, const catalog::Finding& finding) {
  JsonWriter json;
  json.object([&] {
    // Chat services show this member.
    json.member("text",
                std::format("{} {}: {}", finding.source, finding.resource_name, finding.message));
    write(json.key("finding"), finding);
  });
  const std::string body = json.take();
  const Poco::URI uri(url);
  const auto session = catalog::session_for(uri);
  session->setTimeout(Poco::Timespan(5, 0));
  net::HTTPRequest request("POST", uri.getPathAndQuery().empty() ? "/" : uri.getPathAndQuery(),
                           net::HTTPMessage::HTTP_1_1);
  request.setContentType("application/json");
  request.setContentLength64(std::ssize(body));
  session->sendRequest(request) << body;
  net::HTTPResponse response;
  session->receiveResponse(response);
  if (response.getStatus() >= 300)
    throw catalog::Failure("it answered " + std::to_string(response.getStatus()));
}

void send_some(catalog::Store& store, const std::string& url, const std::stop_token& stop) {
  for (const catalog::FindingId id :
       store.read([](catalog::Database& database) { return unsent_findings(database, 100); })) {
    const auto gate = catalog::Gate::for_user(store, std::string(catalog::first_user));
    if (!gate) throw catalog::Failure("the user admin is disabled");
    if (stop.stop_requested()) return;
    if (const auto finding = gate->care().finding(id); finding && !finding->acknowledged_by)
      post(url, *finding);
    store.write([&](catalog::Database& database) { mark_sent(database, id); });
  }
}

}  // namespace

std::jthread send_findings(catalog::Store& store, const std::string& url) {
  if (url.empty()) return {};
  return std::jthread([&store, url](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    for (std::chrono::seconds pause = 1s; !stop.stop_requested();
         timer.wait_for(lock, stop, pause, [] { return false; })) {
      const auto error = attempt([&] { send_some(store, url, stop); });
      if (error) log_warning("the webhook does not take a finding", {{"error", *error}});
      pause = error ? std::min<std::chrono::seconds>(2 * pause, 10min) : 1s;
    }
  });
}

}  // namespace dovetail::daemon
