#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>
#include "catalog/model/resource.h"
#include "catalog/query/sql_type.h"
#include "catalog/sources/connector.h"

namespace dovetail::catalog {

// A profiled resource, with what it takes to read it.
struct Table {
  std::string location;  // Of its source, as `connect` takes it.
  Entry entry;           // With the fingerprint that it had when it was profiled.
  TaggedProfile tagged;
  std::vector<std::string> view_files;  // As in ReadOptions.
  std::string identity;                 // The native one of whoever asks, if they have one.
  std::uint64_t skipped_rows = 0;       // A session sees only those that follow.

  // Throws Conflict if it has no such column.
  [[nodiscard]] const ColumnProfile& column(std::string_view name) const;

  // Of its source, as whoever asks.
  [[nodiscard]] std::unique_ptr<Connector> connector() const;

  // Its rows as its profile saw them. The connector must outlive the reader.
  [[nodiscard]] std::unique_ptr<Reader> open(const Connector& connector, const QueryLimits& limits,
                                             const std::stop_token& stop) const;

  // Whether it is a table of a database that gives, in SQL, the columns that its profile has.
  [[nodiscard]] bool is_plain_sql() const {
    return !entry.details.path.empty() && entry.details.overrides.columns.empty() &&
           tagged.profile.reading.notations.empty();
  }

  // Throws Conflict if it has changed since it was profiled.
  void check_unchanged() const;

  // That it has rejected rows, if it has, calling it by this name.
  [[nodiscard]] std::optional<std::string> warning(const std::string& name) const;
};

using Tables = std::map<access::ResourceId, Table>;

}  // namespace dovetail::catalog
