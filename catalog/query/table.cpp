#include "catalog/query/table.h"

#include <algorithm>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/entries.h"

namespace dovetail::catalog {

const ColumnProfile& Table::column(std::string_view name) const {
  const auto& columns = tagged.profile.columns;
  const auto found = std::ranges::find(columns, name, &ColumnProfile::name);
  if (found == columns.end())
    throw Conflict(entry.name + " no longer has the column " + std::string(name));
  return *found;
}

std::unique_ptr<Connector> Table::connector() const {
  if (auto server = Server::at(location, identity)) return server;
  return connect(location);
}

std::unique_ptr<Reader> Table::open(const Connector& connector, const QueryLimits& limits,
                                    const std::stop_token& stop) const {
  ReadOptions options{.view_files = view_files, .limits = limits, .stop = stop};
  options.follow(tagged.profile.reading);
  return open_entry(connector, entry, options);
}

void Table::check_unchanged() const {
  std::string now;
  try {
    now = as_it_is_now(*connect(location), entry).fingerprint;
  } catch (const Failure& failure) {
    throw Conflict(entry.name + " " + failure.what());
  }
  if (now != entry.fingerprint)
    throw Conflict(entry.name + " has changed since it was profiled; crawl its source");
}

std::optional<std::string> Table::warning(const std::string& name) const {
  const std::uint64_t rejected = tagged.profile.reading.rejected_rows;
  if (rejected == 0) return std::nullopt;
  return "rows of " + name + " that were rejected and are left out: " + std::to_string(rejected);
}

}  // namespace dovetail::catalog
