#pragma once

#include <optional>
#include <string_view>
#include <vector>
#include "catalog/model/accounts.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Makes a token like `wanted`, of which the store keeps only a hash. It expires after `seconds`, or
// at `wanted.expires_at`, whichever is sooner.
IssuedToken issue_token(Database& database, const Token& wanted,
                        std::optional<std::uint64_t> seconds = {});

void delete_token(Database& database, TokenId id);

// Nothing for one that has expired. By its secret, also nothing if its user is disabled.
std::optional<Token> token_with_secret(Database& database, std::string_view secret);
std::optional<Token> find_token(Database& database, TokenId id);

// The oldest first. Of one user, or of all.
std::vector<Token> list_tokens(Database& database, const std::optional<std::string>& user);

}  // namespace dovetail::catalog
