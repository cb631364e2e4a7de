#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include "access/role.h"

namespace dovetail::access {

// What the roles that have something in their scope say of it, before any denial.
struct Standing {
  bool data = false;
  bool metadata = false;
  bool write = false;
  RoleKind kind = RoleKind::guest;
};

// One user's roles, arranged so that an answer takes no longer for a thousand of them than for one.
class Rules {
 public:
  Rules() = default;

  // `approved` are the resources for which the user's request for access was granted.
  explicit Rules(std::span<const Role> roles, std::vector<ResourceId> approved = {});

  [[nodiscard]] Standing standing(const Target& target) const;

  // Why its data is denied, or nothing. Static text.
  [[nodiscard]] std::string_view denial(const Target& target) const;

  // Whether a role of at least this kind may use the tags of the domain.
  [[nodiscard]] bool allows_domain(RoleKind kind, const std::string& domain) const;

  [[nodiscard]] bool has_denials() const { return has_denials_; }

  // The rules for the schema of valid tables, if they are others.
  [[nodiscard]] const std::shared_ptr<const Rules>& for_valid() const { return for_valid_; }

  // The most that any role says, wherever.
  [[nodiscard]] const Standing& utmost() const { return utmost_; }

 private:
  using Index = std::multimap<std::string, std::size_t, std::less<>>;

  Role everywhere_;  // All the roles without a scope, as one.
  std::vector<Role> scoped_;
  Index scoped_by_source_;
  Index scoped_by_folder_;
  std::vector<ResourceId> approved_;
  Denials denials_;
  bool has_denials_ = false;
  Standing utmost_;
  std::shared_ptr<const Rules> for_valid_;
  std::set<std::pair<RoleKind, std::string>> domains_;  // Empty text stands for all.
};

}  // namespace dovetail::access
