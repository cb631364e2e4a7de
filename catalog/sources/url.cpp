#include "catalog/sources/url.h"

#include <arrow/result.h>
#include <arrow/util/uri.h>
#include <re2/re2.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <fstream>
#include <mutex>
#include "catalog/model/failure.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

constexpr std::array<std::string_view, 7> schemes{"s3",      "postgresql", "postgres", "mysql",
                                                  "mariadb", "trino",      "sqlite"};

struct Passwords {
  std::mutex mutex;
  std::map<std::string, std::string> by_location;
};

Passwords& kept() {
  static Passwords passwords;
  return passwords;
}

// Returns the password, which may hold any character if it stands before the host.
std::optional<std::string> take_password(std::string& url) {
  static const RE2 before_host(R"((\w+://[^:/?]*):(.*)(@[^@?]*(?:\?.*)?))");
  static const RE2 in_query(R"((.*[?&])password=([^&]*)&?(.*))");
  static const RE2 port_and_path(R"(\d+[/?].*)");
  std::string front;
  std::string password;
  std::string back;
  const bool is_before_host = RE2::FullMatch(url, before_host, &front, &password, &back) &&
                              !RE2::FullMatch(password, port_and_path) && !password.contains('@');
  static const RE2 with_at(R"((\w+://[^:/?@]*):([^/?]*)(@.*))");
  if (!is_before_host && !RE2::FullMatch(url, with_at, &front, &password, &back) &&
      !RE2::FullMatch(url, in_query, &front, &password, &back))
    return std::nullopt;
  url = front + back;
  if (url.ends_with('?') || url.ends_with('&')) url.pop_back();
  return arrow::util::UriUnescape(password);
}

}  // namespace

Url::Url(const std::string& location) : location_(location) {
  arrow::util::Uri uri;
  if (!uri.Parse(location).ok() || !uri.query_items().ok())
    throw Invalid(
        "the URL is malformed; write spaces and other special characters as %20 and so on");
  scheme = uri.scheme();
  if (!std::ranges::contains(schemes, scheme)) {
    std::string known;
    for (const std::string_view each : schemes) known.append(" ").append(each).append("://");
    throw Invalid("a source's URL begins with one of:" + known);
  }
  user = uri.username();
  host = uri.host();
  port = std::max(0, uri.port());
  path = valid_utf8(boost::trim_copy_if(uri.path(), [](char c) { return c == '/'; }));
  const auto items = *uri.query_items();
  settings.insert(items.begin(), items.end());
  password_variable_ = setting("password_variable");
  password_file_ = setting("password_file");
  settings.erase("password_variable");
  settings.erase("password_file");
}

bool Url::is_one(const std::string& location) {
  const std::size_t end = location.find("://");
  return end != std::string::npos && end < location.find('/');
}

std::string Url::without_password(const std::string& url) {
  std::string location = url;
  const auto password = take_password(location);
  if (holds_password(location)) throw Invalid("the URL holds two passwords");
  const Url checked(location);
  const std::scoped_lock lock(kept().mutex);
  if (password) kept().by_location[location] = *password;
  return location;
}

bool Url::holds_password(const std::string& url) {
  std::string copy = url;
  return take_password(copy).has_value();
}

std::optional<std::string> Url::password() const {
  if (!password_variable_.empty()) {
    const char* value = std::getenv(password_variable_.c_str());
    if (value == nullptr) throw Failure("the variable that password_variable names is not set");
    return value;
  }
  if (std::string line; !password_file_.empty()) {
    if (!std::getline(std::ifstream(password_file_), line))
      throw Failure("the password_file cannot be read");
    return boost::trim_right_copy_if(line, [](char c) { return c == '\r'; });
  }
  const std::scoped_lock lock(kept().mutex);
  const auto found = kept().by_location.find(location_);
  return found != kept().by_location.end() ? std::optional(found->second) : std::nullopt;
}

std::string Url::last_part() const {
  return path.empty() ? valid_utf8(host.empty() ? scheme : host) : path.substr(path.rfind('/') + 1);
}

std::string Url::setting(const std::string& name, const std::string& if_absent) const {
  const auto found = settings.find(name);
  return found != settings.end() ? found->second : if_absent;
}

}  // namespace dovetail::catalog
