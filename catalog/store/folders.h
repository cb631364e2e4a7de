#pragma once

#include <map>
#include <string>
#include <vector>
#include "catalog/model/accounts.h"
#include "catalog/sources/patterns.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// Adds or replaces.
void save_folder(Database& database, const VirtualFolder& folder);
void delete_folder(Database& database, std::string_view name);

// By name.
std::vector<VirtualFolder> list_folders(Database& database);
bool has_folder(Database& database, std::string_view name);

// Grows with each change to them.
std::uint64_t folders_revision(Database& database);

// Says which folders hold a resource, in one pass over its path. Safe to share between threads.
class FolderMatcher {
 public:
  // Throws Invalid for a bad pattern, or a parent that is no other folder of the same source.
  explicit FolderMatcher(const std::vector<VirtualFolder>& folders = {});

  [[nodiscard]] std::vector<std::string> folders_of(const std::string& source,
                                                    const std::string& locator,
                                                    const std::string& name) const;

 private:
  // Its patterns are those from `include` up to `end`, of which those from `exclude` exclude.
  struct Rule {
    std::string folder;
    std::string parent;
    std::size_t include = 0;
    std::size_t exclude = 0;
    std::size_t end = 0;
  };

  struct OfSource {
    std::vector<Rule> rules;  // Parents first.
    Patterns patterns;
  };

  std::map<std::string, OfSource> by_source_;
};

}  // namespace dovetail::catalog
