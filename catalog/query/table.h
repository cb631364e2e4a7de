#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/model/resource.h"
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
};

using Tables = std::map<access::ResourceId, Table>;

// The SQL type that holds every value of a profiled column. Times and timestamps are kept to the
// microsecond.
struct SqlType {
  // `integer` fits 64 bits. Longer integers are `decimal`, and a decimal that needs more than 38
  // digits is `float`.
  ColumnType type = ColumnType::text;
  int precision = 0;  // Of `integer` and `decimal`: how many digits in all.
  int scale = 0;
  bool zoned = false;

  static SqlType of(const ColumnProfile& column);
};

}  // namespace dovetail::catalog
