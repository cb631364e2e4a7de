#include "catalog/dimensions/edit.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include "catalog/dimensions/tree.h"
#include "catalog/model/failure.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog {
namespace {

constexpr std::size_t most_hierarchies = 100;

DimensionMember* find_in(Hierarchy& hierarchy, const std::string& name) {
  const auto found = std::ranges::find(hierarchy.members, name, &DimensionMember::name);
  return found != hierarchy.members.end() ? &*found : nullptr;
}

void describe(DimensionMember& member, const DimensionEdit& edit) {
  member.alias = edit.alias.value_or(member.alias);
  if (edit.value) {
    const Scalar number = parse_value(*edit.value);
    if (!edit.value->empty() && !number.is_exact_number())
      throw Invalid("a member's value must be a number");
    member.value =
        edit.value->empty() ? std::nullopt : std::optional(spell(number, {ColumnType::decimal}));
  }
  for (const Property& property : edit.properties) {
    std::erase_if(member.properties,
                  [&](const Property& own) { return own.name == property.name; });
    if (!property.value.empty()) member.properties.push_back(property);
  }
}

// What leaves the main hierarchy leaves those that borrowed it.
void remove_branch(Dimension& dimension, Hierarchy& hierarchy, const std::string& top) {
  const Tree tree(dimension, hierarchy.name);
  boost::unordered_flat_set<std::string> names;
  for (std::size_t node = tree.at(top), end = tree.nodes()[node].end; node < end; ++node)
    names.insert(tree.nodes()[node].member->name);
  for (Hierarchy& each : dimension.hierarchies) {
    if (&each == &hierarchy || hierarchy.name == main_hierarchy)
      std::erase_if(each.members,
                    [&](const DimensionMember& member) { return names.contains(member.name); });
  }
}

void clear(Dimension& dimension, Hierarchy& hierarchy) {
  for (Hierarchy& each : dimension.hierarchies) {
    if (&each == &hierarchy || hierarchy.name == main_hierarchy) each.members.clear();
  }
}

void add_hierarchy(Dimension& dimension, const std::string& name) {
  if (name.empty() || std::ranges::contains(dimension.hierarchies, name, &Hierarchy::name))
    throw Invalid("a hierarchy needs a name of its own");
  if (dimension.hierarchies.size() == most_hierarchies)
    throw Invalid("a dimension may have up to 100 hierarchies");
  dimension.hierarchies.push_back({name});
}

void add_member(Dimension& dimension, Hierarchy& hierarchy, const DimensionEdit& edit) {
  const auto has_it = [&](Hierarchy& each) { return find_in(each, edit.member) != nullptr; };
  if (hierarchy.name == main_hierarchy && std::ranges::any_of(dimension.hierarchies, has_it))
    throw Invalid("there is a member of that name already");
  hierarchy.members.push_back({edit.member, edit.parent});
}

}  // namespace

void apply(Dimension& dimension, const DimensionEdit& edit) {
  using enum EditAction;
  if (edit.action == add_hierarchy) return catalog::add_hierarchy(dimension, edit.hierarchy);
  const std::size_t place = hierarchy_called(dimension, edit.hierarchy);
  Hierarchy& hierarchy = dimension.hierarchies[place];
  if (edit.action == clear) return catalog::clear(dimension, hierarchy);
  if (edit.action == sort) {
    std::ranges::sort(hierarchy.members, {}, &DimensionMember::name);
    return;
  }
  if (edit.action == delete_hierarchy) {
    if (place == 0) throw Invalid("the main hierarchy can only be cleared");
    dimension.hierarchies.erase(dimension.hierarchies.begin() + static_cast<std::ptrdiff_t>(place));
    return;
  }
  if (edit.action == add) add_member(dimension, hierarchy, edit);
  DimensionMember* in_main = find_in(dimension.hierarchies[0], edit.member);
  DimensionMember* member = find_in(hierarchy, edit.member);
  if (member == nullptr && (in_main == nullptr || edit.action != set))
    throw Invalid("the hierarchy has no member of that name, unless below one that it borrows");
  if (edit.action == delete_) return remove_branch(dimension, hierarchy, edit.member);
  if (edit.action == move) member->parent = edit.parent;
  if (in_main == nullptr && edit.value)
    throw Invalid("only a member of the main hierarchy has a value");
  describe(in_main != nullptr ? *in_main : *member, edit);
}

void check_hierarchies(const Dimension& dimension) {
  for (const Hierarchy& hierarchy : dimension.hierarchies)
    std::ignore = Tree(dimension, hierarchy.name);
}

}  // namespace dovetail::catalog
