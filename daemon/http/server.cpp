#include "daemon/http/server.h"

#include <Poco/Net/Context.h>
#include <Poco/Net/SecureServerSocket.h>
#include <Poco/Net/ServerSocket.h>
#include <Poco/Net/TCPServer.h>
#include <Poco/ThreadPool.h>
#include <openssl/ssl.h>
#include <charconv>
#include <condition_variable>
#include <format>
#include <mutex>
#include <optional>
#include "catalog/model/failure.h"

namespace dovetail::daemon {
namespace {

namespace net = Poco::Net;

// A connection holds its thread while it idles, so Poco's default of 16 would starve the 17th.
constexpr int most_connections = 512;
constexpr int most_waiting = 1024;

// Takes no name but `localhost`, so nothing is looked up.
std::optional<net::SocketAddress> parse_address(std::string_view address) {
  const std::size_t colon = address.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::uint16_t port = 0;
  const auto parsed = std::from_chars(address.begin() + colon + 1, address.end(), port);
  if (parsed.ec != std::errc() || parsed.ptr != address.end()) return std::nullopt;

  std::string host(address.substr(0, colon));
  if (host == "localhost") host = "127.0.0.1";
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  net::IPAddress ip;
  if (!net::IPAddress::tryParse(host, ip)) return std::nullopt;
  return net::SocketAddress(ip, port);
}

using Conversation = std::function<void(net::StreamSocket&)>;

class Connection : public net::TCPServerConnection {
 public:
  Connection(const net::StreamSocket& socket, const Conversation& conversation)
      : TCPServerConnection(socket), conversation_(conversation) {}

  void run() override { conversation_(socket()); }

 private:
  const Conversation& conversation_;
};

class ConnectionFactory : public net::TCPServerConnectionFactory {
 public:
  explicit ConnectionFactory(const Conversation& conversation) : conversation_(conversation) {}

  net::TCPServerConnection* createConnection(const net::StreamSocket& socket) override {
    return new Connection(socket, conversation_);
  }

 private:
  const Conversation& conversation_;
};

net::ServerSocket tls_socket(const HttpSettings& settings) try {
  net::initializeSSL();
  net::Context::Ptr context =
      new net::Context(net::Context::TLS_SERVER_USE, settings.key, settings.certificate, "",
                       net::Context::VERIFY_NONE, 9, false, "HIGH:!aNULL:!kRSA:!SHA1");
  context->requireMinimumProtocol(net::Context::PROTO_TLSV1_2);
  if (SSL_CTX_check_private_key(context->sslContext()) != 1)
    throw catalog::Failure("the key under [http] does not belong to the certificate");
  return net::SecureServerSocket(context);
} catch (const Poco::Exception& error) {
  throw catalog::Failure("the certificate or its key cannot be used: " + error.displayText());
}

}  // namespace

std::string objection_to_address(const std::string& address, const HttpSettings& settings) {
  const auto parsed = parse_address(address);
  if (!parsed) return "must be an IP address and a port, such as 127.0.0.1:8750";
  if (parsed->host().isLoopback() || settings.has_tls() || settings.insecure_remote) return {};
  return "must be a loopback address: without TLS, tokens and data would cross the network in the "
         "clear. "
         "Set certificate and key under [http] in dovetail.toml, or insecure_remote behind a proxy";
}

struct HttpServer::Socket : net::ServerSocket {
  explicit Socket(const net::ServerSocket& socket) : ServerSocket(socket) {}
};

HttpServer::HttpServer(const std::string& address, HttpLimits limits, const HttpSettings& settings)
    : socket_(std::make_unique<Socket>(settings.has_tls() ? tls_socket(settings)
                                                          : net::ServerSocket())),
      limits_(limits) {
  try {
    // A restart may take the port at once, but two daemons must not share it.
    socket_->bind(parse_address(address).value(), /*reuseAddress=*/true, /*reusePort=*/false);
    socket_->listen(most_waiting);
  } catch (const Poco::Exception& error) {
    throw catalog::Failure(std::format("cannot listen on {}: {}; choose another --listen", address,
                                       std::generic_category().message(error.code())));
  }
}

HttpServer::~HttpServer() = default;

std::string HttpServer::address() const { return socket_->address().toString(); }

std::string HttpServer::url() const {
  return (socket_->secure() ? "https://" : "http://") + address();
}

void HttpServer::run(const Handler& handler, const std::stop_token& stop) {
  Deadlines deadlines;
  const Conversation conversation = [&](net::StreamSocket& client) {
    converse(client, handler, limits_, deadlines, stop);
  };
  net::TCPServerParams::Ptr parameters = new net::TCPServerParams;
  parameters->setMaxThreads(most_connections);
  parameters->setMaxQueued(most_waiting);
  Poco::ThreadPool threads(1, most_connections);
  net::TCPServer server(new ConnectionFactory(conversation), threads, *socket_, parameters);
  server.start();

  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
  server.stop();
  threads.joinAll();
}

}  // namespace dovetail::daemon
