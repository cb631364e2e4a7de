#pragma once

#include <memory>
#include <optional>
#include <string>
#include "access/policy.h"
#include "catalog/model/accounts.h"

namespace dovetail::catalog {

class Database;
class FolderMatcher;
class Levels;
class Store;

// Who is asking, and for what.
struct Caller {
  Store* store = nullptr;
  access::Policy policy;
  std::shared_ptr<const FolderMatcher> folders;
  std::shared_ptr<Levels> levels;
  std::optional<std::string> user;
  std::string native_identity;
  std::optional<Token> token;
  std::string action;  // For the audit log.
  std::string detail;

  // With rules of its own, which name no folders.
  static Caller with(Store& store, access::Policy policy);

  // Nothing for a user who is unknown or disabled. Call it inside `Store::read`.
  static std::optional<Caller> named(Store& store, Database& database, const std::string& user);
};

}  // namespace dovetail::catalog
