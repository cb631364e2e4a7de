#include "catalog/gate/tag_gate.h"

#include <algorithm>
#include "catalog/gate/account_gate.h"
#include "catalog/gate/sight.h"
#include "catalog/model/failure.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/notes.h"
#include "catalog/store/overrides.h"
#include "catalog/store/tag_definitions.h"
#include "catalog/store/tag_matcher.h"
#include "catalog/store/users.h"

namespace dovetail::catalog {
namespace {

using access::Level;
using access::RoleKind;

constexpr std::size_t most_defined_tags = 1000;
constexpr std::size_t longest_pattern = 4096;

void require_domain(const Sight& sight, RoleKind kind, const std::string& domain) {
  sight.require(kind);
  if (!sight.caller.policy.allows_domain(kind, domain))
    throw access::AccessDenied("a role that allows the tags of the domain " + domain);
}

void check(const TagEntry& tag) {
  check_account_name(tag.name);
  if (tag.kind == TagKind::built_in) throw Invalid("kind is regex, dictionary or value");
  if (tag.pattern.empty() == (tag.kind == TagKind::regex))
    throw Invalid("a regex tag has a pattern, and no other does");
  if (tag.words.empty() == (tag.kind == TagKind::dictionary))
    throw Invalid("a dictionary tag has words, and no other does");
  if (tag.pattern.size() > longest_pattern) throw Invalid("a pattern has at most 4,096 bytes");
  if (tag.min_length > tag.max_length) throw Invalid("min_length is above max_length");
  try {
    const TagMatcher compiled(tag);
  } catch (const Failure& failure) {
    throw Invalid(failure.what());
  }
}

// Returns what is there under that name, if anything.
template <class Item>
std::optional<Item> replaced(const std::vector<Item>& all, const std::vector<Item>& built_in,
                             const std::string& name, bool is_new, const char* what) {
  const auto found = std::ranges::find(all, name, &Item::name);
  if (found == all.end() && !is_new) throw NotFound(what);
  if (found == all.end()) return std::nullopt;
  if (is_new) throw Conflict(std::string("there is a ") + what + " called " + name + " already");
  if (std::ranges::contains(built_in, name, &Item::name)) throw Conflict(name + " is built in");
  return *found;
}

// Changing or deleting a tag can lift a denial, which nobody may do for themselves.
void require_to_weaken(const Sight& sight, const TagEntry& tag) {
  if (sight.caller.policy.denies_tag(tag.name, tag.sensitivity))
    throw access::AccessDenied("roles that do not deny the data that has this tag");
}

// One that is hidden counts for those who may see the overrides, so that its notes can be imported.
bool has_column(Sight& sight, const ResourceView& view, const std::string& name) {
  const auto hides_it = [&](const ColumnOverride& each) {
    return each.hidden == true && each.name.value_or(each.column) == name;
  };
  return std::ranges::contains(view.columns, name, &Column::name) ||
         (view.level == Level::data &&
          std::ranges::any_of(find_overrides(sight.database, view.resource.id).columns, hides_it));
}

}  // namespace

std::vector<TagDomain> TagGate::all_domains(Database& database) const {
  std::vector<TagDomain> domains = built_in_.domains;
  std::ranges::move(list_tag_domains(database), std::back_inserter(domains));
  return domains;
}

std::vector<TagEntry> TagGate::all_tags(Database& database) const {
  std::vector<TagEntry> tags = built_in_.tags;
  std::ranges::move(list_tag_definitions(database), std::back_inserter(tags));
  return tags;
}

std::vector<TagDomain> TagGate::domains() const {
  return look(caller_, [&](Sight& sight) { return all_domains(sight.database); });
}

std::vector<TagDomain> TagGate::defined_domains() const {
  return look(caller_, [](Sight& sight) { return list_tag_domains(sight.database); });
}

TagDomain TagGate::save_domain(TagDomain domain, bool is_new) {
  return change(caller_, [&](Sight& sight) {
    require_domain(sight, RoleKind::steward, domain.name);
    check_account_name(domain.name);
    replaced(all_domains(sight.database), built_in_.domains, domain.name, is_new, "domain");
    save_tag_domain(sight.database, domain);
    sight.detail += domain.name;
    return domain;
  });
}

void TagGate::delete_domain(const std::string& name) {
  change(caller_, [&](Sight& sight) {
    require_domain(sight, RoleKind::steward, name);
    replaced(all_domains(sight.database), built_in_.domains, name, false, "domain");
    if (std::ranges::contains(list_tag_definitions(sight.database), name, &TagEntry::domain))
      throw Conflict("the domain still has tags");
    delete_tag_domain(sight.database, name);
  });
}

std::vector<TagEntry> TagGate::tags() const {
  std::vector<TagEntry> tags =
      look(caller_, [&](Sight& sight) { return all_tags(sight.database); });
  for (TagEntry& tag : tags) {
    if (caller_.policy.allows_domain(RoleKind::steward, tag.domain)) continue;
    tag.pattern.clear();
    tag.words.clear();
  }
  return tags;
}

TagEntry TagGate::save_tag(TagEntry tag, bool is_new) {
  return change(caller_, [&](Sight& sight) {
    require_domain(sight, RoleKind::steward, tag.domain);
    check(tag);
    if (!std::ranges::contains(all_domains(sight.database), tag.domain, &TagDomain::name))
      throw Invalid("there is no domain called " + tag.domain);
    const auto tags = all_tags(sight.database);
    if (const auto earlier = replaced(tags, built_in_.tags, tag.name, is_new, "tag")) {
      require_domain(sight, RoleKind::steward, earlier->domain);
      require_to_weaken(sight, *earlier);
    } else if (tags.size() - built_in_.tags.size() >= most_defined_tags) {
      throw Conflict("there are 1,000 defined tags already");
    }
    save_tag_definition(sight.database, tag);
    derive_tag(sight.database, tag.name);
    spread_tags_along_joins(sight.database);
    sight.detail += tag.name;
    return tag;
  });
}

void TagGate::delete_tag(const std::string& name) {
  change(caller_, [&](Sight& sight) {
    sight.require(RoleKind::steward);
    const TagEntry tag =
        replaced(all_tags(sight.database), built_in_.tags, name, false, "tag").value();
    require_domain(sight, RoleKind::steward, tag.domain);
    require_to_weaken(sight, tag);
    for (const access::Role& role : list_roles(sight.database)) {
      if (std::ranges::contains(role.deny.tags, name))
        throw Conflict("the role " + role.name + " still denies this tag");
    }
    delete_tag_definition(sight.database, name);
  });
}

void TagGate::annotate(access::ResourceId id, const std::optional<std::string>& column,
                       const std::optional<std::string>& description,
                       std::span<const TagDecision> decisions) {
  change(caller_, [&](Sight& sight) {
    const ResourceView view = sight.resource_view(id);
    sight.require(id,
                  description && sight.target(id).own_rows ? RoleKind::steward : RoleKind::analyst,
                  view.hides_names ? Level::data : Level::metadata);
    if (column && !has_column(sight, view, *column))
      throw Invalid(view.resource.name + " has no column " + *column);
    const auto tags = all_tags(sight.database);
    for (const auto& [name, state] : decisions) {
      const auto tag = std::ranges::find(tags, name, &TagEntry::name);
      if (tag == tags.end()) throw Invalid("there is no tag called " + name);
      const RoleKind kind = state == ReviewState::accepted ? RoleKind::analyst : RoleKind::steward;
      // Where a value tag spreads to tells what the column holds.
      if (kind == RoleKind::steward || (column && tag->kind == TagKind::value))
        sight.require(id, kind, Level::data);
      require_domain(sight, kind, tag->domain);
      save_tag_decision(sight.database, id, column.value_or(""), {name, tag->sensitivity, state});
      if (tag->kind == TagKind::value) derive_tag(sight.database, name);
      sight.detail += std::string(name_of(state)) + ' ' + name + "; ";
    }
    spread_tags_along_joins(sight.database);
    if (column && description) save_column_description(sight.database, id, *column, *description);
  });
}

}  // namespace dovetail::catalog
