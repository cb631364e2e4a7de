#pragma once

#include <optional>
#include <string>
#include <vector>
#include "access/attempts.h"
#include "access/one_time_code.h"
#include "catalog/gate/caller.h"

namespace dovetail::catalog {

// Throws Invalid unless a user, a role or a folder can have this name.
void check_account_name(const std::string& name);

// The part of the gate for users and their credentials. Each user has their own, and an
// administrator everyone's.
class AccountGate {
 public:
  explicit AccountGate(const Caller& caller) : caller_(caller) {}

  [[nodiscard]] User me() const;
  [[nodiscard]] access::RoleKind kind() const { return caller_.policy.kind(); }

  [[nodiscard]] std::vector<User> users() const;
  [[nodiscard]] User user(const std::string& name) const;
  User save_user(const User& user, bool is_new, const std::optional<std::string>& password);
  void delete_user(const std::string& name);

  [[nodiscard]] std::vector<Token> tokens() const;
  IssuedToken issue_token(const std::string& user, const std::string& label,
                          std::optional<std::uint64_t> seconds);
  void revoke_token(TokenId id);

  // These throw TooManyAttempts. Signing in needs no caller, and gives nothing for a wrong
  // password.
  std::optional<IssuedToken> sign_in(const std::string& user, const std::string& password,
                                     access::Attempts& attempts);
  void change_password(const std::string& before, const std::string& after,
                       access::Attempts& attempts);

  // With a token, or with the code of the first administrator's link. Nothing for any other secret.
  std::optional<IssuedToken> sign_in(const std::string& secret, access::OneTimeCode& code);

 private:
  bool knows_password(const std::string& user, const std::string& password,
                      access::Attempts& attempts);

  const Caller& caller_;
};

}  // namespace dovetail::catalog
