#include "catalog/gate/account_gate.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <format>
#include "access/password.h"
#include "catalog/gate/sight.h"
#include "catalog/model/failure.h"
#include "catalog/model/ids.h"
#include "catalog/store/tokens.h"
#include "catalog/store/users.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

using access::RoleKind;

constexpr std::size_t longest_name = 64;
constexpr std::size_t longest_label = 200;
constexpr std::size_t most_tokens = 1000;
// The label of such a session.
constexpr const char* from_expiring_token = "signed in with a token that expires";
constexpr std::uint64_t session_seconds = 12 * 3600;
constexpr std::uint64_t longest_token_seconds = std::uint64_t{100} * 365 * 86'400;

std::string checked_hash(const std::string& password) {
  if (count_characters(password) < 12 || password.size() > 1024)
    throw Invalid("a password has at least 12 characters, and at most 1,024 bytes");
  return access::hash_password(password);
}

User existing_user(Sight& sight, const std::string& name) {
  if (name != sight.caller.user) sight.require(RoleKind::administrator);
  std::optional<User> user = find_user(sight.database, name);
  if (!user) throw NotFound("user");
  return *std::move(user);
}

void check_user(Database& database, const User& user, bool is_new) {
  if (is_new && find_user(database, user.name))
    throw Conflict("there is a user called " + user.name + " already");
  for (const std::string& role : user.roles) {
    if (!find_role(database, role)) throw Invalid("there is no role called " + role);
  }
  if (user.name == first_user && !std::ranges::contains(user.roles, first_role))
    throw Conflict("the user admin keeps the role administrator");
}

}  // namespace

void check_account_name(const std::string& name) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0; };
  const auto is_allowed = [&](char c) {
    return is_plain(c) || std::string_view("._@-").contains(c);
  };
  if (name.empty() || name.size() > longest_name || !is_plain(name.front()) ||
      !std::ranges::all_of(name, is_allowed)) {
    throw Invalid(
        "a name has 1 to 64 of A to Z, digits and ._@-, and begins with a letter or a digit");
  }
}

User AccountGate::me() const { return user(caller_.user.value_or("")); }

std::vector<User> AccountGate::users() const {
  return look(caller_, [](Sight& sight) {
    sight.require(RoleKind::administrator);
    return list_users(sight.database);
  });
}

User AccountGate::user(const std::string& name) const {
  return look(caller_, [&](Sight& sight) { return existing_user(sight, name); });
}

User AccountGate::save_user(const User& user, bool is_new,
                            const std::optional<std::string>& password) {
  look(caller_, [](Sight& sight) { sight.require(RoleKind::administrator); });
  check_account_name(user.name);
  const auto hash = password.transform(checked_hash);
  return change(caller_, [&](Sight& sight) {
    if (!is_new) existing_user(sight, user.name);
    check_user(sight.database, user, is_new);
    catalog::save_user(sight.database, user);
    if (hash) save_password_hash(sight.database, user.name, *hash);
    sight.detail = std::format("{}: roles [{}], native identity [{}]{}{}", user.name,
                               boost::join(user.roles, ", "), user.native_identity,
                               user.disabled ? ", disabled" : "", hash ? ", a new password" : "");
    return existing_user(sight, user.name);
  });
}

void AccountGate::delete_user(const std::string& name) {
  change(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    if (existing_user(sight, name).name == first_user)
      throw Conflict("the user admin is the way back in; disable it instead");
    catalog::delete_user(sight.database, name);
  });
}

std::vector<Token> AccountGate::tokens() const {
  const auto of =
      kind() == RoleKind::administrator ? std::nullopt : std::optional(caller_.user.value_or(""));
  return look(caller_, [&](Sight& sight) { return list_tokens(sight.database, of); });
}

IssuedToken AccountGate::issue_token(const std::string& user, const std::string& label,
                                     std::optional<std::uint64_t> seconds) {
  return change(caller_, [&](Sight& sight) {
    Token wanted{.user = existing_user(sight, user).name, .label = label};
    if (label.size() > longest_label) throw Invalid("a label has at most 200 bytes");
    if (seconds == 0U || seconds > longest_token_seconds)
      throw Invalid("a token lasts from a second to 100 years");
    if (list_tokens(sight.database, user).size() >= most_tokens)
      throw Conflict("a user has at most 1,000 tokens; revoke some");
    // Else a token could outlive its expiry through the ones that it makes.
    if (caller_.token &&
        (!caller_.token->is_session || caller_.token->label == from_expiring_token))
      wanted.expires_at = caller_.token->expires_at;
    IssuedToken issued = catalog::issue_token(sight.database, wanted, seconds);
    sight.detail = id_text(issued.token.id) + " for " + user;
    return issued;
  });
}

void AccountGate::revoke_token(TokenId id) {
  change(caller_, [&](Sight& sight) {
    const auto token = find_token(sight.database, id);
    if (!token || (token->user != caller_.user && kind() != RoleKind::administrator))
      throw NotFound("token");
    delete_token(sight.database, id);
  });
}

bool AccountGate::knows_password(const std::string& user, const std::string& password,
                                 access::Attempts& attempts) {
  const std::string name = user.substr(0, longest_name + 1);
  if (!attempts.admit(name)) throw TooManyAttempts();
  const auto hash =
      caller_.store->read([&](Database& database) { return find_password_hash(database, name); });
  const bool right = access::is_password(password, hash);
  if (right) attempts.forgive(name);
  return right;
}

std::optional<IssuedToken> AccountGate::sign_in(const std::string& user,
                                                const std::string& password,
                                                access::Attempts& attempts) {
  const bool right = knows_password(user, password, attempts);
  return caller_.store->write([&](Database& database) -> std::optional<IssuedToken> {
    // A name that is nobody's may be a password in the wrong field.
    const std::string who = find_user(database, user) ? user : "";
    append_audit(database, {right ? AuditKind::change : AuditKind::denial, who, caller_.action,
                            right ? "" : "a wrong name or password"});
    if (!right) return std::nullopt;
    return catalog::issue_token(database, {.user = user, .is_session = true}, session_seconds);
  });
}

std::optional<IssuedToken> AccountGate::sign_in(const std::string& secret,
                                                access::OneTimeCode& code) {
  std::optional<Token> proof = code.redeem(secret) ? Token{.user = std::string(first_user)}
                                                   : caller_.store->read([&](Database& database) {
                                                       return token_with_secret(database, secret);
                                                     });
  if (!proof || proof->is_session) return std::nullopt;
  return caller_.store->write([&](Database& database) {
    append_audit(database,
                 {AuditKind::change, proof->user, caller_.action, "with a token or a link"});
    return catalog::issue_token(database,
                                {.user = proof->user,
                                 .label = proof->expires_at ? from_expiring_token : "",
                                 .is_session = true,
                                 .expires_at = proof->expires_at},
                                session_seconds);
  });
}

void AccountGate::change_password(const std::string& before, const std::string& after,
                                  access::Attempts& attempts) {
  const std::string name = me().name;
  if (!knows_password(name, before, attempts)) throw access::AccessDenied("the present password");
  const std::string hash = checked_hash(after);
  change(caller_, [&](Sight& sight) { save_password_hash(sight.database, name, hash); });
}

}  // namespace dovetail::catalog
