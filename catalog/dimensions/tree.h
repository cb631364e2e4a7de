#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <span>
#include "catalog/model/dimension.h"

namespace dovetail::catalog {

inline constexpr std::string_view main_hierarchy = "main";

// One hierarchy, laid out from the top down, with all that it borrows. The dimension must outlive
// it.
class Tree {
 public:
  static constexpr std::size_t none = SIZE_MAX;

  struct Node {
    const DimensionMember* member = nullptr;
    std::size_t parent = none;
    std::size_t depth = 0;
    std::size_t end = 0;  // Its branch is the nodes from it up to here.
  };

  // Throws Invalid for a cycle, a name that comes twice, a parent that is not there, and a member
  // under one that is borrowed.
  Tree(const Dimension& dimension, std::string_view hierarchy);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] bool is_leaf(std::size_t node) const { return nodes_[node].end == node + 1; }

  [[nodiscard]] std::size_t find(std::string_view name) const;  // Or `none`.
  [[nodiscard]] std::size_t at(std::string_view name) const;    // Or throws Invalid.

  // With inheritance also those of its ancestors, where no nearer one has the same.
  [[nodiscard]] std::vector<Property> properties(std::size_t node) const;

 private:
  Tree(const Hierarchy& hierarchy, const Tree* main, bool inherits);
  void lay_out(const Hierarchy& hierarchy, const Tree* main);
  void add(const DimensionMember& member, std::size_t parent);
  void borrow(const Tree& main, std::size_t top, std::size_t parent);

  std::vector<Node> nodes_;
  boost::unordered_flat_map<std::string_view, std::size_t> places_;
  bool inherits_;
};

// Its place in the dimension. Throws Invalid if there is none.
std::size_t hierarchy_called(const Dimension& dimension, std::string_view name);

}  // namespace dovetail::catalog
