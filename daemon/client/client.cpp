#include "daemon/client/client.h"

#include <Poco/Net/HTTPClientSession.h>
#include <Poco/Net/HTTPRequest.h>
#include <Poco/Net/HTTPResponse.h>
#include <Poco/Net/HTTPStream.h>
#include <Poco/URI.h>
#include <boost/json/parse.hpp>
#include <filesystem>
#include <format>
#include <fstream>
#include "catalog/model/failure.h"
#include "catalog/sources/http_session.h"
#include "catalog/store/state_folder.h"
#include "catalog/values/documents.h"
#include "daemon/client/exact_json.h"
#include "daemon/http/routes.h"

namespace dovetail::daemon {
namespace {

namespace net = Poco::Net;
using catalog::Failure;
using catalog::StateFolder;

// An answer may wait for a large table to be staged.
const Poco::Timespan patience(3600, 0);

std::string first_word(const std::string& state, std::string_view file) {
  std::string word;
  std::ifstream(std::filesystem::path(state) / file) >> word;
  return word;
}

json::value parsed(std::string_view text) {
  auto value = parse_exactly(text.empty() ? "null" : text);
  if (!value) throw Failure("the answer is not JSON; is that Dovetail's address?");
  return *std::move(value);
}

// Returns whether it got all of `count`.
bool copy(std::istream& in, std::uint64_t count, const Client::Sink& sink) {
  std::string piece(std::min<std::uint64_t>(count, 1 << 16), '\0');
  while (
      count > 0 &&
      in.read(piece.data(), static_cast<std::streamsize>(std::min(count, piece.size()))).gcount() >
          0) {
    sink(std::string_view(piece).substr(0, in.gcount()));
    count -= in.gcount();
  }
  return count == 0;
}

// Returns whether it got the last one.
bool copy_chunks(std::istream& in, const Client::Sink& sink) {
  for (std::uint64_t size = 0; in >> std::hex >> size;) {
    if (!in.ignore(1024, '\n').good() || !copy(in, size, sink)) return false;
    if (size == 0) return true;
  }
  return false;
}

// Poco takes a body that breaks off for one that has ended, so it is read here.
void read_body(net::HTTPClientSession& session, const net::HTTPResponse& head,
               const Client::Sink& sink) {
  if (head.getStatus() == net::HTTPResponse::HTTP_NO_CONTENT) return;
  net::HTTPInputStream in(session);
  in.exceptions(std::ios::badbit);
  const bool is_whole = head.getChunkedTransferEncoding()
                            ? copy_chunks(in, sink)
                            : copy(in, head.getContentLength64(), sink) || !head.hasContentLength();
  if (!is_whole)
    throw Failure(
        "the daemon broke its answer off: the query failed on a later row, access ended, or it "
        "stopped");
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string result;
  Poco::URI::encode(std::string(text), "!#$&'()*+,/:;=?@[]", result);
  return result;
}

Client::Client(const ClientOptions& options) : url_(options.url), token_(options.token) {
  // The state's token goes to the state's daemon alone.
  const std::string own_url = first_word(options.state, StateFolder::address_file);
  if (url_.empty()) url_ = own_url;
  if (url_.empty())
    throw Failure(
        std::format("no daemon is running on {}; start `dovetail serve`, or give --state or --url",
                    options.state));
  if (token_.empty() && url_ == own_url)
    token_ = first_word(options.state, StateFolder::token_file);
  if (token_.empty()) throw Failure("there is no token for that daemon; set DOVETAIL_TOKEN");
}

json::value Client::send(const std::string& method, const std::string& path,
                         const json::value& body, const std::string& if_match) {
  std::string answer;
  exchange(method, path, body.is_null() ? "" : serialize_exactly(body), if_match,
           [&](std::string_view piece) { answer += piece; });
  return parsed(answer);
}

json::array Client::list(const std::string& path) {
  json::array items;
  for (std::string cursor;;) {
    json::value page =
        get(std::format("{}{}limit=1000&cursor={}", path, path.contains('?') ? '&' : '?', cursor));
    for (json::value& item : page.at("items").as_array()) items.push_back(std::move(item));
    if (page.at("next").is_null()) return items;
    cursor = page.at("next").as_string();
  }
}

void Client::download(const std::string& path, const Sink& sink) {
  exchange("GET", path, "", "", sink);
}

void Client::exchange(const std::string& method, const std::string& path, const std::string& body,
                      const std::string& if_match, const Sink& sink) try {
  const Poco::URI uri(url_);
  const auto owned = catalog::session_for(uri);
  net::HTTPClientSession& session = *owned;
  session.setTimeout(Poco::Timespan(10, 0), patience, patience);
  net::HTTPRequest request(method, std::string(api_root) + path, net::HTTPMessage::HTTP_1_1);
  request.setCredentials("Bearer", token_);
  request.setContentType("application/json");
  request.setContentLength64(std::ssize(body));
  if (!if_match.empty()) request.set("If-Match", if_match);
  session.sendRequest(request) << body;

  net::HTTPResponse response;
  session.receiveResponse(response);
  etag_ = response.get("ETag", "");
  if (response.getStatus() < 300) return read_body(session, response, sink);
  std::string problem;
  read_body(session, response, [&](std::string_view piece) { problem += piece; });
  // A proxy answers in its own way.
  boost::system::error_code ignored;
  const std::string detail = catalog::text_in(json::parse(problem, ignored), "/detail");
  throw Failure(detail.empty() ? std::format("{} answered with status {}", url_,
                                             std::to_underlying(response.getStatus()))
                               : detail);
} catch (const Poco::Exception& error) {
  throw Failure(
      std::format("no whole answer from the daemon at {}: {}", url_, error.displayText()));
}

}  // namespace dovetail::daemon
