#include "daemon/http/connection.h"

#include <Poco/Net/HTTPServerRequestImpl.h>
#include <Poco/Net/HTTPServerResponseImpl.h>
#include <Poco/Net/HTTPServerSession.h>
#include <Poco/Net/NetException.h>
#include <Poco/URI.h>
#include <array>
#include <format>
#include <sstream>
#include "catalog/model/failure.h"
#include "catalog/values/utf8.h"
#include "daemon/jobs/attempt.h"
#include "daemon/log.h"

// Poco parses, and this file drives it. Its own loop times each read and no write, so a client that
// dribbles holds a thread for ever; and it answers a malformed request with no body.
namespace dovetail::daemon {
namespace {

namespace net = Poco::Net;

net::HTTPServerParams::Ptr poco_parameters() {
  net::HTTPServerParams::Ptr parameters = new net::HTTPServerParams;
  parameters->setAutoDecodeHeaders(false);  // Else `=?UTF-8?B?...?=` in a header is decoded.
  return parameters;
}

// Reads and writes that end at a deadline for all of them.
class TimedSession : public net::HTTPServerSession {
 public:
  TimedSession(const net::StreamSocket& socket, Deadlines& deadlines)
      : HTTPServerSession(socket, poco_parameters()), timer(deadlines, socket.impl()->sockfd()) {}

  Deadlines::Timer timer;

  bool has_input() { return peek() != std::char_traits<char>::eof(); }

  void send(std::string_view bytes) {
    constexpr std::size_t most_at_once = 1 << 20;
    while (!bytes.empty()) {
      const int sent = socket().sendBytes(
          bytes.data(), static_cast<int>(std::min(bytes.size(), most_at_once)), MSG_NOSIGNAL);
      if (sent <= 0) throw net::ConnectionResetException();
      bytes.remove_prefix(sent);
    }
  }

  // Closing with unread input resets the connection, and the client may lose the last response.
  void finish() {
    timer.allow_writing(std::chrono::seconds(1));
    socket().shutdownSend();
    std::array<char, 16 << 10> unread;
    while (read(unread.data(), unread.size()) > 0) {
    }
  }
};

void read_target(const std::string& target, Request& request) {
  const auto checked = [](const std::string& text) {
    if (!catalog::is_utf8(text)) throw Refusal("the address must be UTF-8");
    return text;
  };
  const Poco::URI uri(target);
  request.path = checked(uri.getPath());
  for (const auto& [name, value] : uri.getQueryParameters()) {
    if (!value.empty()) request.query.emplace(checked(name), checked(value));
  }
}

std::string bearer_token(const net::HTTPRequest& head) {
  if (!head.hasCredentials()) return {};
  std::string scheme;
  std::string token;
  head.getCredentials(scheme, token);
  return Poco::icompare(scheme, "Bearer") == 0 ? token : std::string();
}

std::string read_body(net::HTTPServerRequestImpl& head, std::size_t limit) {
  const auto check_size = [&](std::size_t size) {
    if (size <= limit) return;
    throw Refusal(std::format("a body holds at most {} bytes", limit), Status::content_too_large);
  };
  const bool chunked = head.getChunkedTransferEncoding();
  if (head.has(net::HTTPMessage::TRANSFER_ENCODING) && (!chunked || head.hasContentLength())) {
    throw Refusal("a body must have a Content-Length or be chunked, and not both");
  }
  if (!chunked && !head.hasContentLength()) return {};
  const auto announced = chunked ? 0 : head.getContentLength64();
  if (announced < 0) throw net::MessageException();
  check_size(announced);
  if (head.getExpectContinue()) head.response().sendContinue();

  std::string body;
  std::array<char, 4096> block;
  while (head.stream().read(block.data(), block.size()).gcount() > 0) {
    body.append(block.data(), head.stream().gcount());
    check_size(body.size());
  }
  if (head.stream().bad() || std::ssize(body) < announced) throw net::MessageException();
  return body;
}

// Fills in `request`, and returns whether the client wants to send more. Throws Refusal.
bool read_request(TimedSession& session, const HttpLimits& limits, Request& request) try {
  net::HTTPServerResponseImpl interim(session);
  interim.setVersion(net::HTTPMessage::HTTP_1_1);
  net::HTTPServerRequestImpl head(interim, session, poco_parameters());
  request.method = head.getMethod();
  request.token = bearer_token(head);
  for (const auto& [name, value] : head) request.headers.emplace(Poco::toLower(name), value);
  read_target(head.getURI(), request);
  request.body = read_body(head, limits.body_bytes);
  // A chunked body that breaks off seems to its stream to have ended.
  if (session.networkException() != nullptr) throw net::MessageException();
  request.takes_chunks = head.getVersion() != net::HTTPMessage::HTTP_1_0;
  if (session.timer.ran_out()) throw Poco::TimeoutException();
  // A malformed chunk seems an end too, and what follows it must not pass for a request.
  return head.getKeepAlive() && !head.getChunkedTransferEncoding();
} catch (const Poco::Exception&) {
  if (session.timer.ran_out())
    throw Refusal("the request came too slowly", Status::request_timeout);
  throw Refusal("the request is not well-formed HTTP, or its address or a header is too long");
}

// The head and the body together, so that a small response is one write and one packet.
std::string wire_form(const Response& response, const Request& request, bool keep_alive) {
  net::HTTPResponse head(net::HTTPMessage::HTTP_1_1,
                         static_cast<net::HTTPResponse::HTTPStatus>(response.status));
  head.setDate(Poco::Timestamp());
  head.setKeepAlive(keep_alive);
  if (response.stream) {
    head.setChunkedTransferEncoding(request.takes_chunks);
  } else if (response.status != Status::no_content) {
    head.setContentLength64(std::ssize(response.body));
  }
  if (response.status != Status::no_content) head.setContentType(response.content_type);
  head.set("Cache-Control", "no-store");
  head.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) head.set(name, value);
  std::ostringstream bytes;
  head.write(bytes);
  if (request.method != "HEAD") bytes << response.body;
  return std::move(bytes).str();
}

// Returns whether all of it was sent.
bool send_stream(TimedSession& session, const Response& response, bool in_chunks,
                 const HttpLimits& limits) {
  const auto send_chunk = [&](std::string_view bytes) {
    session.timer.allow_writing(limits.stream_pause);
    session.send(in_chunks ? std::format("{:x}\r\n", bytes.size()).append(bytes).append("\r\n")
                           : bytes);
    session.timer.pause();
  };
  try {
    const auto error = attempt([&] {
      response.stream([&](std::string_view bytes) {
        if (!bytes.empty()) send_chunk(bytes);
      });
      send_chunk({});
    });
    if (error) log_warning("a download was broken off");
    return !error;
  } catch (const catalog::Cancelled&) {
    return false;
  }
}

// Returns whether the connection stays open.
bool exchange(TimedSession& session, const Handler& handler, const HttpLimits& limits) {
  session.timer.allow_reading(limits.idle);
  if (!session.has_input()) return false;

  session.timer.allow_reading(limits.transfer);
  Request request;
  Response response;
  bool keep_alive = false;
  try {
    keep_alive = read_request(session, limits, request);
    session.timer.pause();
    response = handler(request);
  } catch (const Refusal& refusal) {
    response = problem(refusal.status(), refusal.what());
  }
  session.timer.allow_writing(limits.transfer);
  keep_alive &= request.takes_chunks || !response.stream;
  session.send(wire_form(response, request, keep_alive));
  session.timer.pause();
  if (!response.stream || request.method == "HEAD" ||
      send_stream(session, response, request.takes_chunks, limits))
    return keep_alive;
  if (request.takes_chunks) return false;
  // Without chunks, only a reset tells that this is not the end.
  session.socket().setLinger(true, 0);
  throw net::ConnectionAbortedException();
}

}  // namespace

void converse(net::StreamSocket& socket, const Handler& handler, const HttpLimits& limits,
              Deadlines& deadlines, const std::stop_token& stop) try {
  socket.setNoDelay(true);
  TimedSession session(socket, deadlines);
  // Wakes a read that waits, and lets a response under way go out. The session closes the socket,
  // so this must end before it does.
  const std::stop_callback on_stop(stop, [&] { ::shutdown(socket.impl()->sockfd(), SHUT_RD); });
  while (!stop.stop_requested() && exchange(session, handler, limits)) {
  }
  session.finish();
} catch (const Poco::Exception&) {  // NOLINT(bugprone-empty-catch)
  // The client left, or fell silent.
}

}  // namespace dovetail::daemon
