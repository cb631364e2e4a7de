#include "catalog/store/folders.h"

#include <algorithm>
#include "catalog/model/failure.h"
#include "catalog/store/decoding.h"
#include "catalog/store/encoding.h"
#include "catalog/store/users.h"

namespace dovetail::catalog {
namespace {

constexpr int deepest_nesting = 32;

void note_folders_changed(Database& database) {
  database.run("UPDATE revisions SET folders = folders + 1");
  note_rules_changed(database);
}

int depth_of(const VirtualFolder& folder, const std::vector<VirtualFolder>& all) {
  int depth = 0;
  for (const VirtualFolder* inner = &folder; !inner->parent.empty();) {
    const auto parent = std::ranges::find(all, inner->parent, &VirtualFolder::name);
    if (parent == all.end() || parent->source != folder.source)
      throw Invalid("the parent of " + inner->name + " must be a folder of the same source");
    if (++depth > deepest_nesting)
      throw Invalid("folders nest at most 32 deep, and none in itself");
    inner = &*parent;
  }
  return depth;
}

}  // namespace

void save_folder(Database& database, const VirtualFolder& folder) {
  database.run("INSERT OR REPLACE INTO folders VALUES (?, ?)", folder.name, Blob{encode(folder)});
  note_folders_changed(database);
}

void delete_folder(Database& database, std::string_view name) {
  database.run("DELETE FROM folders WHERE name = ?", name);
  note_folders_changed(database);
}

std::vector<VirtualFolder> list_folders(Database& database) {
  return decode_all<VirtualFolder>(database.query("SELECT definition FROM folders ORDER BY name"));
}

bool has_folder(Database& database, std::string_view name) {
  return database.value<std::string>("SELECT name FROM folders WHERE name = ?", name).has_value();
}

std::uint64_t folders_revision(Database& database) {
  return database.value<std::uint64_t>("SELECT folders FROM revisions").value();
}

FolderMatcher::FolderMatcher(const std::vector<VirtualFolder>& folders) {
  std::map<std::string, std::multimap<int, const VirtualFolder*>> by_depth;
  for (const VirtualFolder& folder : folders)
    by_depth[folder.source].emplace(depth_of(folder, folders), &folder);
  for (const auto& [source, ordered] : by_depth) {
    std::vector<Rule> rules;
    std::vector<std::string> patterns;
    for (const auto& [depth, folder] : ordered) {
      const std::size_t first = patterns.size();
      patterns.append_range(folder->include);
      patterns.append_range(folder->exclude);
      rules.emplace_back(folder->name, folder->parent, first, first + folder->include.size(),
                         patterns.size());
    }
    by_source_.emplace(source, OfSource{std::move(rules), Patterns(patterns)});
  }
}

std::vector<std::string> FolderMatcher::folders_of(const std::string& source,
                                                   const std::string& locator,
                                                   const std::string& name) const {
  const auto found = by_source_.find(source);
  if (found == by_source_.end()) return {};
  const auto& [rules, patterns] = found->second;
  const std::vector<bool> matches = patterns.matches(locator, name);
  const auto any = [&](std::size_t from, std::size_t to) {
    return std::ranges::contains(matches.begin() + from, matches.begin() + to, true);
  };
  std::vector<std::string> holders;
  for (const Rule& rule : rules) {
    if ((rule.include < rule.exclude && !any(rule.include, rule.exclude)) ||
        any(rule.exclude, rule.end))
      continue;
    if (rule.parent.empty() || std::ranges::contains(holders, rule.parent))
      holders.push_back(rule.folder);
  }
  return holders;
}

}  // namespace dovetail::catalog
