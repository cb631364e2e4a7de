#include "catalog/sources/nested/node.h"

#include <re2/re2.h>
#include <algorithm>
#include <utility>

namespace dovetail::catalog::nested {
namespace {

constexpr std::size_t most_fields = 2000;
constexpr std::size_t most_ids = 64;

void merge_into(std::unique_ptr<Node>& ours, std::unique_ptr<Node> theirs) {
  if (ours && theirs) ours->merge(std::move(*theirs));
  if (!ours) ours = std::move(theirs);
}

}  // namespace

bool looks_like_an_id(std::string_view key) {
  static const RE2 id(
      R"([-+]?\d[\d.:/TZ+ -]*|[[:xdigit:]-]{12,}|\S+@\S+\.\w+|https?://\S+|[A-Za-z]{1,8}[-_:]?\d{3,})");
  return RE2::FullMatch(key, id);
}

Node* Node::look_up(std::string_view name, std::size_t& next) const {
  const auto found = positions_.find(name);
  if (found == positions_.end()) return nullptr;
  next = found->second + 1;
  return fields[found->second].get();
}

Node& Node::add_field(std::string_view name) {
  Node& field = *fields.emplace_back(std::make_unique<Node>());
  field.key = name;
  positions_.emplace(field.key, fields.size() - 1);
  ids_ += looks_like_an_id(name) ? 1 : 0;
  return field;
}

Node& Node::items() {
  if (!item) item = std::make_unique<Node>();
  return *item;
}

void Node::merge(Node other) {
  first_seen = std::min(first_seen, other.first_seen);
  scalars += other.scalars;
  objects += other.objects;
  members += other.members;
  arrays += other.arrays;
  shortest = std::min(shortest, other.shortest);
  longest = std::max(longest, other.longest);
  has_words |= other.has_words;
  has_fractions |= other.has_fractions;
  merge_into(item, std::move(other.item));
  merge_into(entry, std::move(other.entry));
  for (std::size_t next = 0; auto& theirs : other.fields) {
    Node* ours = find(theirs->key, next);
    Node& field = ours != nullptr ? *ours : add_field(theirs->key);
    field.merge(std::move(*theirs));
    field.fold_if_crowded();
  }
  if (entry) fold();
}

void Node::fold_if_crowded() {
  if (fields.size() > most_fields || (ids_ > most_ids && ids_ == fields.size())) fold();
}

void Node::fold() {
  positions_.clear();
  ids_ = 0;
  for (auto& field : std::exchange(fields, {})) merge_into(entry, std::move(field));
}

bool Node::is_used_as_map() const {
  if (fields.empty()) return false;
  if (2 * ids_ > fields.size()) return true;
  // Many keys, of which each object has few, or whose values are objects with the same fields.
  if (fields.size() > 50 && 10 * members < objects * fields.size()) return true;
  const auto is_alike = [&](const auto& field) {
    std::size_t next = 0;
    return !field->fields.empty() &&
           fields.front()->find(field->fields.front()->key, next) != nullptr;
  };
  return fields.size() >= 20 && std::ranges::all_of(fields, is_alike);
}

void Node::settle() {
  for (const auto& field : fields) {
    // A list of one is often written without its brackets.
    if (field->objects == 0 || !field->item || field->item->objects == 0) continue;
    Node alone{};
    alone.objects = std::exchange(field->objects, 0);
    alone.members = field->members;
    alone.entry = std::move(field->entry);
    alone.fields = std::exchange(field->fields, {});
    field->positions_.clear();
    field->item->merge(std::move(alone));
  }
  std::ranges::stable_sort(fields, {}, [](const auto& field) { return field->first_seen; });
  for (std::size_t position = 0; const auto& field : fields) positions_[field->key] = position++;
  const auto settle_below = [](const std::unique_ptr<Node>& node) {
    if (!node) return;
    node->fold_if_crowded();
    if (node->is_used_as_map()) node->fold();
    node->settle();
  };
  std::ranges::for_each(fields, settle_below);
  settle_below(item);
  settle_below(entry);
}

}  // namespace dovetail::catalog::nested
