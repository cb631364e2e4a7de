#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "catalog/store/state_folder.h"

namespace dovetail::daemon {

namespace json = boost::json;

// Where the daemon is. By default, as its state folder says.
struct ClientOptions {
  std::string state = catalog::StateFolder::usual_path;
  std::string url;
  std::string token;
};

// For a part of a path, or a value in a query.
std::string escaped(std::string_view text);

// Talks to a running daemon. Paths are below the API's root. Everything throws catalog::Failure,
// with the daemon's own words if it has refused.
class Client {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit Client(const ClientOptions& options);

  json::value send(const std::string& method, const std::string& path, const json::value& body = {},
                   const std::string& if_match = {});
  json::value get(const std::string& path) { return send("GET", path); }

  // All items of a list, from all of its pages.
  json::array list(const std::string& path);

  void download(const std::string& path, const Sink& sink);

  // That of the last answer.
  [[nodiscard]] const std::string& etag() const { return etag_; }

 private:
  void exchange(const std::string& method, const std::string& path, const std::string& body,
                const std::string& if_match, const Sink& sink);

  std::string url_;
  std::string token_;
  std::string etag_;
};

}  // namespace dovetail::daemon
