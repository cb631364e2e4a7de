#include "catalog/dimensions/tree.h"

#include <algorithm>
#include <ranges>
#include "catalog/model/failure.h"

namespace dovetail::catalog {

std::size_t hierarchy_called(const Dimension& dimension, std::string_view name) {
  const auto found = std::ranges::find(dimension.hierarchies, name, &Hierarchy::name);
  if (found == dimension.hierarchies.end()) throw Invalid("it has no hierarchy of that name");
  return found - dimension.hierarchies.begin();
}

Tree::Tree(const Dimension& dimension, std::string_view hierarchy)
    : Tree(dimension.hierarchies.at(0), nullptr, dimension.inherits) {
  if (const std::size_t place = hierarchy_called(dimension, hierarchy); place != 0)
    *this = Tree(dimension.hierarchies[place], this, inherits_);
}

Tree::Tree(const Hierarchy& hierarchy, const Tree* main, bool inherits) : inherits_(inherits) {
  lay_out(hierarchy, main);
  for (const Node& node : nodes_ | std::views::reverse) {
    if (node.parent != none) nodes_[node.parent].end = std::max(nodes_[node.parent].end, node.end);
  }
}

// Without recursion, since a chain of a million members is a hierarchy too.
void Tree::lay_out(const Hierarchy& hierarchy, const Tree* main) {
  const auto& members = hierarchy.members;
  boost::unordered_flat_map<std::string_view, std::size_t> last_child;
  std::vector<std::size_t> previous_sibling;
  for (const DimensionMember& member : members) {
    if (member.name.empty()) throw Invalid("a member needs a name");
    if (main != nullptr && main->find(member.parent) != none)
      throw Invalid("a borrowed member follows the main hierarchy, and takes no others below it");
    const std::size_t index = previous_sibling.size();
    previous_sibling.push_back(
        std::exchange(last_child.try_emplace(member.parent, none).first->second, index));
  }
  std::vector<std::pair<std::size_t, std::size_t>> waiting;
  const auto wait_for_children = [&](std::string_view name, std::size_t node) {
    const auto last = last_child.find(name);
    for (std::size_t child = last != last_child.end() ? last->second : none; child != none;
         child = previous_sibling[child])
      waiting.emplace_back(child, node);
  };
  places_.reserve(members.size());
  std::size_t reached = 0;
  for (wait_for_children("", none); !waiting.empty(); ++reached) {
    const auto [index, parent] = waiting.back();
    waiting.pop_back();
    if (const std::size_t lent = main != nullptr ? main->find(members[index].name) : none;
        lent != none) {
      borrow(*main, lent, parent);
    } else {
      add(members[index], parent);
      wait_for_children(members[index].name, nodes_.size() - 1);
    }
  }
  if (reached != members.size())
    throw Invalid("some members would form a cycle, or have a parent that is not there");
}

void Tree::add(const DimensionMember& member, std::size_t parent) {
  if (!places_.emplace(member.name, nodes_.size()).second)
    throw Invalid("a member would be in one hierarchy twice");
  nodes_.push_back(
      {&member, parent, parent == none ? 0 : nodes_[parent].depth + 1, nodes_.size() + 1});
}

void Tree::borrow(const Tree& main, std::size_t top, std::size_t parent) {
  const std::size_t start = nodes_.size();
  for (std::size_t node = top; node < main.nodes_[top].end; ++node)
    add(*main.nodes_[node].member, node == top ? parent : main.nodes_[node].parent - top + start);
}

std::size_t Tree::find(std::string_view name) const {
  const auto found = places_.find(name);
  return found != places_.end() ? found->second : none;
}

std::size_t Tree::at(std::string_view name) const {
  if (find(name) == none) throw Invalid("the hierarchy has no member of that name");
  return find(name);
}

std::vector<Property> Tree::properties(std::size_t node) const {
  std::vector<Property> all;
  for (; node != none; node = inherits_ ? nodes_[node].parent : none) {
    for (const Property& property : nodes_[node].member->properties) {
      if (!std::ranges::contains(all, property.name, &Property::name)) all.push_back(property);
    }
  }
  return all;
}

}  // namespace dovetail::catalog
