#include "catalog/gate/rule_gate.h"

#include <algorithm>
#include <set>
#include "catalog/gate/account_gate.h"
#include "catalog/gate/browse.h"
#include "catalog/model/failure.h"
#include "catalog/store/sources.h"
#include "catalog/store/users.h"

namespace dovetail::catalog {
namespace {

using access::Places;
using access::Role;
using access::RoleKind;

Role existing_role(Sight& sight, const std::string& name) {
  sight.require(RoleKind::administrator);
  std::optional<Role> role = find_role(sight.database, name);
  if (!role) throw NotFound("role");
  return *std::move(role);
}

// A rule that names nothing would do nothing in silence. A source's root folder is the source.
void settle(Sight& sight, Places& places, bool is_grant) {
  std::erase_if(places.folders, [&](const std::string& name) {
    if (has_folder(sight.database, name)) return false;
    if (!find_source(sight.database, name)) throw Invalid("there is no folder called " + name);
    places.sources.push_back(name);
    return true;
  });
  for (const std::string& name : places.sources) {
    if (!find_source(sight.database, name)) throw Invalid("there is no source called " + name);
  }
  for (const access::ResourceId id : places.resources) {
    if (!sight.target(id).own_rows && is_grant)
      throw Invalid("a data object has no data of its own; grant its members");
  }
}

bool names_folder(const Role& role, const std::string& name) {
  const auto in = [&](const Places& places) { return std::ranges::contains(places.folders, name); };
  return in(role.data) || in(role.deny.places) || (role.scope && in(*role.scope));
}

// Throws Invalid if the folders no longer make sense together.
void check_folders(Database& database) { const FolderMatcher checked(list_folders(database)); }

}  // namespace

std::vector<Role> RuleGate::roles() const {
  return look(caller_, [](Sight& sight) {
    sight.require(RoleKind::administrator);
    return list_roles(sight.database);
  });
}

Role RuleGate::role(const std::string& name) const {
  return look(caller_, [&](Sight& sight) { return existing_role(sight, name); });
}

Role RuleGate::save_role(Role role, bool is_new) {
  return change(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    check_account_name(role.name);
    if (!is_new) existing_role(sight, role.name);
    if (is_new && find_role(sight.database, role.name))
      throw Conflict("there is a role called " + role.name + " already");
    if (role.name == first_role && role.kind != RoleKind::administrator)
      throw Conflict("the role administrator keeps its kind");
    if (role.scope && role.kind == RoleKind::administrator)
      throw Invalid("an administrator can change any role, so a scope would not hold one");
    if (role.scope) settle(sight, *role.scope, false);
    settle(sight, role.data, true);
    settle(sight, role.deny.places, false);
    Places written{role.write};
    settle(sight, written, true);
    catalog::save_role(sight.database, role);
    return role;
  });
}

void RuleGate::delete_role(const std::string& name) {
  change(caller_, [&](Sight& sight) {
    // Taking a role away can lift a denial, so that is done user by user.
    const auto holders = holders_of(sight.database, existing_role(sight, name).name);
    if (!holders.empty()) throw Conflict("the user " + holders.front() + " still has this role");
    catalog::delete_role(sight.database, name);
  });
}

std::vector<VirtualFolder> RuleGate::folders() const {
  return look(caller_, [&](Sight& sight) {
    std::vector<VirtualFolder> folders = list_folders(sight.database);
    if (caller_.policy.kind() == RoleKind::administrator) return folders;
    std::set<std::string> visible;
    visit_visible(sight, [&](const Card& card, access::Level /*level*/) {
      visible.insert(card.target.folders.begin(), card.target.folders.end());
    });
    std::erase_if(folders,
                  [&](const VirtualFolder& folder) { return !visible.contains(folder.name); });
    for (VirtualFolder& folder : folders) folder = {folder.name, folder.source, folder.parent};
    return folders;
  });
}

VirtualFolder RuleGate::save_folder(VirtualFolder folder, bool is_new) {
  return change(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    check_account_name(folder.name);
    const bool exists = has_folder(sight.database, folder.name);
    if (!is_new && !exists) throw NotFound("folder");
    if (is_new && (exists || find_source(sight.database, folder.name)))
      throw Conflict("there is a folder or a source called " + folder.name + " already");
    if (!find_source(sight.database, folder.source))
      throw Invalid("there is no source called " + folder.source);
    if (folder.parent == folder.source) folder.parent.clear();
    catalog::save_folder(sight.database, folder);
    check_folders(sight.database);
    return folder;
  });
}

void RuleGate::delete_folder(const std::string& name) {
  change(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    if (!has_folder(sight.database, name)) throw NotFound("folder");
    for (const Role& role : list_roles(sight.database)) {
      if (names_folder(role, name))
        throw Conflict("the role " + role.name + " still names this folder");
    }
    catalog::delete_folder(sight.database, name);
    check_folders(sight.database);
  });
}

Explanation RuleGate::explain(const std::string& user, access::ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    const access::Target& target = sight.target(id);
    if (!find_user(sight.database, user)) throw NotFound("user");
    const auto other = Caller::named(*caller_.store, sight.database, user);
    if (!other) return Explanation{{.reason = "the user is disabled"}};
    Explanation explanation{other->policy.decide(target)};
    for (const Role& role : roles_of(sight.database, user))
      explanation.roles.emplace_back(role.name, access::Policy({&role, 1}).decide(target));
    for (const access::Target& member : target.members) {
      if (!sight.sees(member.resource)) continue;
      explanation.members.emplace_back(sight.resource(member.resource).name,
                                       other->policy.decide(sight.target(member.resource)));
    }
    return explanation;
  });
}

Page<AuditEntry> RuleGate::audit(std::optional<AuditKind> kind,
                                 const std::optional<std::string>& user,
                                 const PageRequest<AuditId>& request) const {
  return look(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    Page<AuditEntry> page;
    visit_audit(sight.database, {kind, user}, request.after,
                [&](AuditEntry entry) { return fill(page, request.limit, std::move(entry)); });
    return page;
  });
}

}  // namespace dovetail::catalog
