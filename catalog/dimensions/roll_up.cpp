#include "catalog/dimensions/roll_up.h"

#include <ranges>
#include "catalog/values/amount.h"

namespace dovetail::catalog {
namespace {

void add(std::optional<Amount>& total, const std::optional<Amount>& more) {
  if (more) total = total.value_or(0) + *more;
}

std::optional<Value> spelled(const std::optional<Amount>& total) {
  return total.transform([](const Amount& amount) { return spell(amount); });
}

}  // namespace

RollUp roll_up(const Tree& tree, const ValueRows& amounts) {
  std::vector<std::optional<Amount>> totals(tree.nodes().size());
  std::optional<Amount> unmatched;
  for (const ValueRow& row : amounts) {
    const std::size_t node = tree.find(row[0].value_or(""));
    add(node == Tree::none ? unmatched : totals[node], amount_of(row[1]));
  }
  for (const auto [node, total] : std::views::zip(tree.nodes(), totals) | std::views::reverse) {
    if (node.parent != Tree::none) add(totals[node.parent], total);
  }
  return {std::ranges::to<std::vector>(totals | std::views::transform(spelled)),
          spelled(unmatched)};
}

ValueRows own_values(const Tree& tree) {
  ValueRows rows;
  for (const Tree::Node& node : tree.nodes()) {
    if (node.member->value) rows.push_back({node.member->name, node.member->value});
  }
  return rows;
}

}  // namespace dovetail::catalog
