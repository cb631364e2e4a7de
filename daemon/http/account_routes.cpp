#include "daemon/http/body.h"
#include "daemon/http/browser.h"
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/json/accounts.h"

namespace dovetail::daemon {
namespace {

using catalog::User;

Response save_user(const Call& call, const Body& body, User user, bool is_new) {
  if (body.has("roles")) user.roles = body.texts("roles");
  user.native_identity = body.text("native_identity", user.native_identity);
  user.disabled = body.flag("disabled", user.disabled);
  const auto password = body.text_if_given("password");
  const User saved = call.gate.accounts().save_user(user, is_new, password);
  return is_new ? respond_created(saved) : respond_with(saved);
}

Response list_users(const Call& call) { return respond_with(call.gate.accounts().users()); }

Response show_user(const Call& call) {
  return respond_with(call.gate.accounts().user(std::string(call.id)));
}

Response create_user(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"name", "roles", "native_identity", "disabled", "password"});
  return save_user(call, body, {body.text("name")}, true);
}

Response update_user(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"roles", "native_identity", "disabled", "password"});
  return save_user(call, body, call.gate.accounts().user(std::string(call.id)), false);
}

Response delete_user(const Call& call) {
  call.gate.accounts().delete_user(std::string(call.id));
  return {.status = Status::no_content};
}

Response list_tokens(const Call& call) { return respond_with(call.gate.accounts().tokens()); }

Response create_token(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"user", "label", "expires_in_seconds"});
  const auto seconds = body.has("expires_in_seconds")
                           ? std::optional(body.number("expires_in_seconds"))
                           : std::nullopt;
  return respond_created(call.gate.accounts().issue_token(
      body.text("user", call.gate.token()->user), body.text("label", ""), seconds));
}

Response revoke_token(const Call& call) {
  call.gate.accounts().revoke_token(id_from<catalog::TokenId>(call.id, "token"));
  return {.status = Status::no_content};
}

Response me(const Call& call) {
  return respond_object([&](JsonWriter& json) {
    write_members(json, call.gate.accounts().me());
    json.member("kind", call.gate.accounts().kind());
    if (call.gate.token()->is_session)
      json.member("csrf_token", csrf_token(session_secret(call.request)));
  });
}

Response change_password(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"old", "new"});
  call.gate.accounts().change_password(body.text("old"), body.text("new"),
                                       call.services.password_attempts);
  return {.status = Status::no_content};
}

Response sign_in(const Call& call) {
  const Body body(call.request.body.empty() ? "{}" : call.request.body);
  body.allow_only({"user", "password", "token"});
  const auto session =
      body.has("user")
          ? call.gate.accounts().sign_in(body.text("user"), body.text("password"),
                                         call.services.password_attempts)
          : call.gate.accounts().sign_in(body.text("token", ""), call.services.first_visit);
  if (!session)
    throw Refusal(body.has("token") ? "the token or link is wrong, used or too old"
                                    : "the user or the password is wrong",
                  Status::unauthorized);
  JsonWriter json;
  json.object([&] {
    json.member("csrf_token", csrf_token(session->secret));
    json.member("expires_at", session->token.expires_at);
  });
  return {.status = Status::created,
          .body = json.take() + '\n',
          .headers = {{"Set-Cookie", session_cookie(session->secret, call.services.http)}}};
}

Response sign_out(const Call& call) {
  if (call.gate.token()->is_session) call.gate.accounts().revoke_token(call.gate.token()->id);
  return {.status = Status::no_content,
          .headers = {{"Set-Cookie", session_cookie("", call.services.http)}}};
}

}  // namespace

std::vector<Route> account_routes() {
  return {
      {"GET", "/users", "Lists the users", list_users, {.answer = "User[]"}},
      {"POST",
       "/users",
       "Adds a user",
       create_user,
       {.body = R"({"name": "NAME", "roles": ["ROLE"]})", .answer = "User"}},
      {"GET", "/users/{id}", "Shows a user, by name", show_user, {.answer = "User"}},
      {"PATCH", "/users/{id}", "Changes a user", update_user, {.body = R"({"disabled": false})"}},
      {"DELETE", "/users/{id}", "Deletes a user, and their tokens", delete_user},
      {"GET",
       "/tokens",
       "Lists tokens and sessions, without their secrets",
       list_tokens,
       {.answer = "Token[]"}},
      {"POST",
       "/tokens",
       "Makes a token, and shows it once",
       create_token,
       {.body = R"({"user": "USER", "expires_in_seconds": 86400})", .answer = "Token"}},
      {"DELETE", "/tokens/{id}", "Revokes a token", revoke_token},
      {"GET", "/me", "Shows who is asking", me, {.answer = "Me"}},
      {"PUT",
       "/me/password",
       "Changes one's own password",
       change_password,
       {.body = R"({"old": "correct horse battery", "new": "correct horse battery"})"}},
      {"POST",
       "/session",
       "Signs a browser in",
       sign_in,
       {.body = R"({"user": "USER", "password": "correct horse battery"})", .needs_token = false}},
      {"DELETE", "/session", "Signs it out", sign_out},
  };
}

}  // namespace dovetail::daemon
