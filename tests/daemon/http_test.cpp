#include <Poco/Net/SocketStream.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sstream>
#include <thread>
#include "catalog/store/store.h"
#include "daemon/http/router.h"
#include "daemon/http/server.h"
#include "daemon/http/services.h"
#include "daemon/jobs/queue.h"
#include "tests/support/files.h"

namespace dovetail::daemon {
namespace {

using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

TEST_CASE("every route is in docs/api.md") {
  const std::string manual = test::read_file(test::project_root() / "docs/api.md");
  for (const Route& route : all_routes()) {
    CAPTURE(route.method, route.path);
    CHECK(manual.contains("`" + std::string(route.method) + " " + std::string(route.path) + "`"));
    CHECK_FALSE(route.summary.empty());
  }
}

TEST_CASE("every route but /health and /openapi.json needs a token") {
  catalog::Store store;
  const test::TempFolder folder;
  Workshop workshop(store, folder.path(), {});
  JobQueue queue(workshop);
  Services services{queue, workshop};
  const Router router(store, services);
  for (const Route& route : all_routes()) {
    const Request request{.method = std::string(route.method),
                          .path = std::string(api_root) + std::string(route.path)};
    CAPTURE(request.path);
    CHECK(router.answer(request).status == (route.path == "/health" || route.path == "/openapi.json"
                                                ? Status::ok
                                                : Status::unauthorized));
  }
}

TEST_CASE("only a loopback address will do") {
  for (const auto* address : {"127.0.0.1:0", "localhost:8750", "[::1]:8750"}) {
    CHECK(objection_to_address(address).empty());
  }
  for (const auto* address : {"0.0.0.0:8750", ":8750", "8750", "127.0.0.1:", "127.0.0.1:65536"}) {
    CHECK_FALSE(objection_to_address(address).empty());
  }
}

// Answers with the body of the request, or for /large with more than a socket's buffers hold.
struct EchoServer {
  HttpServer server{"127.0.0.1:0", {.body_bytes = 10, .transfer = 300ms}};
  std::jthread thread{[this](const std::stop_token& stop) {
    const auto echo = [](const Request& request) {
      return Response{.body = request.path == "/large" ? std::string(32 << 20, 'x') : request.body};
    };
    server.run(echo, stop);
  }};
  Poco::Net::StreamSocket client{Poco::Net::SocketAddress(server.address())};

  void send(std::string_view bytes) { client.sendBytes(bytes.data(), std::ssize(bytes)); }

  std::string receive_all() {
    Poco::Net::SocketInputStream stream(client);
    std::ostringstream all;
    all << stream.rdbuf();
    return all.str();
  }
};

TEST_CASE_METHOD(EchoServer, "requests follow each other on one connection") {
  send(
      "POST / HTTP/1.1\r\nContent-Length: 3\r\nExpect: 100-continue\r\n\r\none"
      "POST / HTTP/1.1\r\n\r\n"
      "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n"
      "2\r\ntw\r\n1\r\no\r\n0\r\n\r\n");
  CHECK_THAT(receive_all(), StartsWith("HTTP/1.1 100") &&
                                ContainsSubstring("\r\noneHTTP/1.1 200") &&
                                ContainsSubstring("Content-Length: 0") && EndsWith("\r\ntwo"));
}

TEST_CASE("a bad request gets a problem document, and ends its connection") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n", "413"},
      {"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nb\r\n12345678901\r\n0\r\n\r\n", "413"},
      {"POST / HTTP/1.1\r\nContent-Length: many\r\n\r\n", "400"},
      {"GET /?q=%ff HTTP/1.1\r\n\r\n", "400"},
      {"POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nab", "408"},
  };
  for (const auto& [request, status] : cases) {
    EchoServer echo;
    echo.send(request);
    CHECK_THAT(echo.receive_all(),
               StartsWith("HTTP/1.1 " + status) && ContainsSubstring("application/problem+json"));
  }
}

TEST_CASE("a chunked request that breaks off is not carried out") {
  for (const std::string body : {"", "2\r\ntw\r\n", "5\r\ntw"}) {
    EchoServer echo;
    echo.send("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + body);
    echo.client.shutdownSend();
    CHECK_THAT(echo.receive_all(), StartsWith("HTTP/1.1 400"));
  }
}

TEST_CASE_METHOD(EchoServer, "what follows a malformed chunk is no request") {
  send(
      "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nz"
      "POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\ninner");
  CHECK_THAT(receive_all(), ContainsSubstring("Connection: Close") && !ContainsSubstring("inner"));
}

TEST_CASE_METHOD(EchoServer, "a client cannot stay by sending slowly") {
  send("GET / HTTP/1.1\r\nX-Slow: ");
  while (!client.poll(Poco::Timespan(0, 20'000), Poco::Net::Socket::SELECT_READ)) send("x");
  CHECK_THAT(receive_all(), StartsWith("HTTP/1.1 408"));
}

TEST_CASE_METHOD(EchoServer, "a client that never reads does not hold up a stop") {
  send("GET /large HTTP/1.1\r\n\r\n");
  REQUIRE(client.poll(Poco::Timespan(60, 0), Poco::Net::Socket::SELECT_READ));
  thread = {};
  CHECK(receive_all().size() < 32 << 20);
}

}  // namespace
}  // namespace dovetail::daemon
