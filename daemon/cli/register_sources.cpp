#include "daemon/cli/register_sources.h"

#include <filesystem>
#include <set>

#include "catalog/query/duckdb.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"
#include "catalog/store/users.h"

#include <algorithm>
#include "catalog/sources/duckdb_file.h"
#include "catalog/store/schedules.h"

namespace dovetail::daemon {
namespace {

namespace fs = std::filesystem;

std::string register_source(catalog::Database& database, const SourceSettings& source) {
  const std::string location = catalog::location_of(source.location);
  if (source.writable && catalog::DuckDbFile::is_named_like_one(location) && !fs::exists(location))
    catalog::DuckDb({.file = location, .writable = true}).run("CHECKPOINT");
  const bool is_known = std::ranges::any_of(list_sources(database), [&](const auto& known) {
    return known.location == location && !known.removed;
  });
  const std::string name = source.name.empty()
                               ? add_source(database, catalog::name_for(location), location)
                               : source.name;
  place_source(database, name, location);
  set_source_removed(database, name, false);
  if (source.options) save_source_options(database, name, *source.options);
  if (source.options || !is_known) set_source_schedule(database, name, source.timing);
  return name;
}

}  // namespace

std::vector<catalog::Task> register_sources(catalog::Store& store,
                                            std::span<const std::string> paths,
                                            std::vector<SourceSettings> configured) {
  for (const std::string& path : paths) configured.push_back({.location = path});
  std::vector<catalog::Task> crawls;
  store.write([&](catalog::Database& database) {
    std::set<std::string> seen;
    std::vector<std::string> writable;
    for (const SourceSettings& source : configured) {
      const std::string name = register_source(database, source);

      if (source.writable) writable.push_back(name);
      if (seen.insert(name).second) crawls.push_back({.source = name});
    }
    set_writable_sources(database, writable);
    restore_administrator(database, {seen.begin(), seen.end()}, writable);
  });
  return crawls;
}

access::Policy owner_of(std::span<const catalog::Task> crawls) {
  access::Role owner{.kind = access::RoleKind::steward};
  for (const catalog::Task& crawl : crawls) owner.data.sources.push_back(crawl.source);
  return access::Policy({&owner, 1});
}

}  // namespace dovetail::daemon
