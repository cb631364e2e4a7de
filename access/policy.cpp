#include "access/policy.h"

#include <algorithm>

namespace dovetail::access {
namespace {

Decision without_data(const Standing& standing, std::string_view reason) {
  return {standing.metadata ? Level::metadata : Level::hidden, reason, standing.kind};
}

}  // namespace

Decision Policy::decide(const Target& target) const {
  if (target.is_valid && rules_->for_valid())
    return Policy(rules_->for_valid(), source_allows_).decide(target);
  Decision decision = decide_with_files(target);
  for (const Target& member : target.members) {
    const Decision of_member = decide_with_files(member);
    decision.kind = std::min(decision.kind, of_member.kind);
    // What is derived from a member carries the names of its columns.
    const Level level = of_member.level == Level::metadata && member.names_are_data
                            ? Level::hidden
                            : of_member.level;
    if (level < decision.level)
      decision = {level, "no access to the data of one of its members", decision.kind};
  }
  return decision;
}

Decision Policy::decide_with_files(const Target& target) const {
  if (target.files.empty()) return decide_alone(target);
  Decision weakest{Level::data, "the data of each of its files is granted",
                   RoleKind::administrator};
  Target one{.source = target.source,
             .tags = target.tags,
             .sensitivity = target.sensitivity,
             .tagged = target.tagged};
  for (const Target::File& file : target.files) {
    one.resource = target.resource;
    one.locator = file.locator;
    one.folders = file.folders;
    Decision decision = decide_alone(one);
    one.resource = file.alone;
    if (const std::string_view denial = rules_->denial(one);
        decision.level == Level::data && !denial.empty())
      decision = without_data(rules_->standing(one), denial);
    weakest.kind = std::min(weakest.kind, decision.kind);
    if (decision.level < weakest.level) weakest = {decision.level, decision.reason, weakest.kind};
  }
  return weakest;
}

Decision Policy::decide_alone(const Target& target) const {
  const Standing standing = target.own_rows ? rules_->standing(target) : rules_->utmost();
  if (target.own_rows && !standing.data) return without_data(standing, "no role grants its data");
  if (const std::string_view denial = rules_->denial(target); !denial.empty())
    return without_data(standing, denial);
  if (!target.own_rows)
    return {Level::data, "access to the data of all its members", standing.kind};
  if (source_allows_ && !source_allows_(target))
    return without_data(standing, "the source's own permissions refuse the user's native identity");
  return {Level::data, "its data is granted", standing.kind};
}

Decision Policy::decide_source(const std::string& source) const {
  Standing standing = rules_->standing({.source = source});
  if (standing.data) return {Level::data, "a role grants its data", standing.kind};
  standing.metadata |= standing.write;
  return without_data(standing, "no role grants all of its data");
}

bool Policy::sees_all_of(const std::string& source) const {
  return rules_->standing({.source = source}).metadata || reads_all_of(source);
}

bool Policy::reads_all_of(const std::string& source) const {
  return rules_->standing({.source = source}).data && !rules_->has_denials() && !asks_sources();
}

bool Policy::may_write(const std::string& source) const {
  return rules_->standing({.source = source}).write;
}

Clearance Policy::clear(std::span<const Target> targets) const {
  std::vector<ResourceId> allowed;
  for (const Target& target : targets) {
    if (decide(target).level == Level::data) allowed.push_back(target.resource);
  }
  return Clearance(std::move(allowed));
}

}  // namespace dovetail::access
