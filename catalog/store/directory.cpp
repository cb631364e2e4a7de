#include "catalog/store/directory.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include "catalog/store/lineage.h"
#include "catalog/store/resources.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;

// A collection is in the folders that all its files are in.
void add_files(Card& card, const std::vector<Part>& parts, const FolderMatcher& folders) {
  access::Target& target = card.target;
  for (const Part& part : parts) {
    const auto& file = target.files.emplace_back(
        part.locator, folders.folders_of(target.source, part.locator, card.name),
        id_of_entry(target.source, part.locator));
    if (target.files.size() == 1) target.folders = file.folders;
    std::erase_if(target.folders, [&](const std::string& folder) {
      return !std::ranges::contains(file.folders, folder);
    });
  }
}

std::optional<Card> find_own_card(Database& database, const FolderMatcher& folders, ResourceId id) {
  Card card{{id}};
  access::Target& target = card.target;
  bool is_collection = false;
  auto rows = database.query(R"(
      SELECT source, locator, name, kind, profiled_fingerprint NOT NULL, header_in_doubt,
             files > 0, bytes, rows, columns
      FROM resources WHERE id = ?)",
                             id);
  if (!rows.next(target.source, target.locator, card.name, card.kind, target.tagged,
                 target.names_are_data, is_collection, card.bytes, card.rows, card.columns))
    return std::nullopt;
  target.own_rows = card.kind == ResourceKind::table || card.kind == ResourceKind::view;
  target.is_valid = card.kind == ResourceKind::derived &&
                    database.value<bool>("SELECT is_valid FROM derivations WHERE resource = ?", id)
                        .value_or(false);
  target.tagged |= !target.own_rows;
  if (is_collection) {
    add_files(card, find_parts(database, id), folders);
  } else if (target.own_rows) {
    target.folders = folders.folders_of(target.source, target.locator, card.name);
  }
  auto tags = database.query(
      "SELECT tag, sensitivity FROM column_tags WHERE resource = ? AND state != 'rejected'", id);
  std::string tag;
  for (Sensitivity sensitivity{}; tags.next(tag, sensitivity);) {
    if (!std::ranges::contains(target.tags, tag)) target.tags.push_back(tag);
    target.sensitivity = std::max(target.sensitivity, sensitivity);
  }
  return card;
}

boost::unordered_flat_set<ResourceId> changed_since(Database& database, std::uint64_t revision) {
  const auto ids = database.values<ResourceId>(R"(
      WITH RECURSIVE outdated (id) AS (
        SELECT resource FROM changed WHERE revision > ?
        UNION SELECT resource FROM members JOIN outdated ON member = id)
      SELECT id FROM outdated)",
                                               revision);
  return {ids.begin(), ids.end()};
}

auto order_of(const std::shared_ptr<const Card>& card) {
  return std::tie(card->target.source, card->name, card->target.resource);
}

}  // namespace

std::optional<Card> find_card(Database& database, const FolderMatcher& folders, ResourceId id) {
  std::optional<Card> card = find_own_card(database, folders, id);
  if (!card || card->kind == ResourceKind::table) return card;
  for (const ResourceId member : find_lineage(database, id))
    card->target.members.push_back(find_own_card(database, folders, member).value().target);
  return card;
}

std::uint64_t Directory::revision_of(Database& database) {
  return database.value<std::uint64_t>("SELECT max(revision) FROM changed").value();
}

Directory::Directory(Database& database, const FolderMatcher& folders, const Directory* earlier)
    : revision_(revision_of(database)) {
  const auto changed = changed_since(database, earlier != nullptr ? earlier->revision_ : 0);
  if (earlier != nullptr) {
    std::ranges::copy_if(earlier->cards_, std::back_inserter(cards_), [&](const auto& card) {
      return !changed.contains(card->target.resource);
    });
  }
  const auto kept = std::ssize(cards_);
  // In the order of the store's pages.
  std::vector<ResourceId> ids(changed.begin(), changed.end());
  std::ranges::sort(ids);
  for (const ResourceId id : ids) {
    if (auto card = find_card(database, folders, id))
      cards_.push_back(std::make_shared<const Card>(*std::move(card)));
  }
  std::ranges::sort(cards_.begin() + kept, cards_.end(), {}, order_of);
  std::ranges::inplace_merge(cards_, cards_.begin() + kept, {}, order_of);
  positions_.reserve(cards_.size());
  for (const auto& card : cards_) positions_.emplace(card->target.resource, positions_.size());
}

std::optional<std::size_t> Directory::position_of(ResourceId id) const {
  const auto found = positions_.find(id);
  return found != positions_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace dovetail::catalog
