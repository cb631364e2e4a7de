#pragma once

#include <map>
#include <optional>
#include <string>

namespace dovetail::catalog {

// The location of a source that is not on this machine. Its parts are decoded.
struct Url {
  std::string scheme;
  std::string user;
  std::string host;
  int port = 0;
  std::string path;                             // Without slashes at its ends.
  std::map<std::string, std::string> settings;  // Its query, less what leads to the password.

  // Throws Invalid, which does not repeat it.
  explicit Url(const std::string& location);

  static bool is_one(const std::string& location);

  // Keeps a password that the URL holds in memory alone, for as long as the process runs, and
  // returns the rest, which is safe to store and to show. Throws Invalid.
  static std::string without_password(const std::string& url);
  static bool holds_password(const std::string& url);

  // The one that was kept, or that `password_variable` or `password_file` leads to. Throws Failure.
  [[nodiscard]] std::optional<std::string> password() const;

  [[nodiscard]] bool flag(const std::string& name) const {
    return setting(name) == "true" || setting(name) == "1";
  }
  [[nodiscard]] std::string last_part() const;
  [[nodiscard]] std::string setting(const std::string& name,
                                    const std::string& if_absent = {}) const;

 private:
  std::string location_;
  std::string password_variable_;
  std::string password_file_;
};

}  // namespace dovetail::catalog
