#include "access/rules.h"

#include <algorithm>

namespace dovetail::access {
namespace {

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.append_range(more);
}

void append(Places& all, const Places& more) {
  append(all.sources, more.sources);
  append(all.folders, more.folders);
  append(all.resources, more.resources);
}

void sort(Places& places) {
  std::ranges::sort(places.sources);
  std::ranges::sort(places.folders);
  std::ranges::sort(places.resources);
}

void sort(Role& role) {
  sort(role.data);
  std::ranges::sort(role.write);
}

bool holds_any(const std::vector<std::string>& sorted, const std::vector<std::string>& names) {
  return std::ranges::any_of(
      names, [&](const auto& name) { return std::ranges::binary_search(sorted, name); });
}

bool holds(const Places& sorted, const Target& target) {
  return std::ranges::binary_search(sorted.sources, target.source) ||
         std::ranges::binary_search(sorted.resources, target.resource) ||
         holds_any(sorted.folders, target.folders);
}

void raise(Standing& standing, const Role& role) {
  standing.metadata |= role.read_level == ReadLevel::METADATA;
  standing.kind = std::max(standing.kind, role.kind);
}

void raise(Standing& standing, const Role& role, const Target& target) {
  raise(standing, role);
  const bool write = std::ranges::binary_search(role.write, target.source);
  standing.write |= write;
  // Who may create views in a source may read them, as far as their members allow.
  standing.data |= holds(role.data, target) || (write && !target.members.empty());
}

void merge(Role& all, const Role& role) {
  all.kind = std::max(all.kind, role.kind);
  all.read_level = std::max(all.read_level, role.read_level);
  append(all.data, role.data);
  append(all.write, role.write);
}

void merge(Denials& all, const Denials& more) {
  append(all.places, more.places);
  append(all.tags, more.tags);
  if (more.sensitivity)
    all.sensitivity = std::min(*more.sensitivity, all.sensitivity.value_or(Sensitivity::high));
}

}  // namespace

Rules::Rules(std::span<const Role> roles, std::vector<ResourceId> approved)
    : approved_(std::move(approved)) {
  if (std::ranges::any_of(roles, &Role::valid_only)) {
    std::vector<Role> unlimited(roles.begin(), roles.end());
    for (Role& role : unlimited) role.valid_only = false;
    for_valid_ = std::make_shared<Rules>(unlimited, approved_);
  }
  for (const Role& role : roles) {
    merge(denials_, role.deny);
    if (role.valid_only) continue;
    raise(utmost_, role);
    if (role.tag_domains.empty()) domains_.emplace(role.kind, "");
    for (const std::string& domain : role.tag_domains) domains_.emplace(role.kind, domain);
    if (!role.scope) {
      merge(everywhere_, role);
      continue;
    }
    for (const std::string& source : role.scope->sources)
      scoped_by_source_.emplace(source, scoped_.size());
    for (const std::string& folder : role.scope->folders)
      scoped_by_folder_.emplace(folder, scoped_.size());
    sort(scoped_.emplace_back(role));
  }
  sort(everywhere_);
  sort(denials_.places);
  std::ranges::sort(denials_.tags);
  std::ranges::sort(approved_);
  const auto& [sources, folders, resources] = denials_.places;
  has_denials_ = sources.size() + folders.size() + resources.size() + denials_.tags.size() > 0 ||
                 denials_.sensitivity;
}

Standing Rules::standing(const Target& target) const {
  Standing standing;
  const auto raise_by = [&](const Index& index, const std::string& place) {
    for (auto [next, end] = index.equal_range(place); next != end; ++next)
      raise(standing, scoped_[next->second], target);
  };
  raise(standing, everywhere_, target);
  raise_by(scoped_by_source_, target.source);
  for (const std::string& folder : target.folders) raise_by(scoped_by_folder_, folder);
  // An approval ends with the role that let the user ask.
  standing.data |= standing.metadata && std::ranges::binary_search(approved_, target.resource);
  return standing;
}

std::string_view Rules::denial(const Target& target) const {
  if (!has_denials_) return {};
  if (holds(denials_.places, target)) return "a role denies it, its folder or its source";
  if (holds_any(denials_.tags, target.tags)) return "a role denies one of its tags";
  if (denials_.sensitivity && target.sensitivity >= *denials_.sensitivity)
    return "a role denies its sensitivity";
  if (!target.tagged && (denials_.sensitivity || !denials_.tags.empty()))
    return "a role denies by tag or sensitivity, and it is not yet tagged";
  return {};
}

bool Rules::allows_domain(RoleKind kind, const std::string& domain) const {
  return std::ranges::any_of(domains_, [&](const auto& allowed) {
    return allowed.first >= kind && (allowed.second.empty() || allowed.second == domain);
  });
}

}  // namespace dovetail::access
