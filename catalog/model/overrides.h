#pragma once

#include <boost/describe/class.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "catalog/model/column_type.h"
#include "catalog/model/reading.h"

namespace dovetail::catalog {

struct ColumnOverride {
  std::string column;  // As the source calls it.
  std::optional<std::string> name;
  std::optional<ColumnType> type;
  std::optional<Notation> notation;
  std::optional<bool> hidden;

  bool operator==(const ColumnOverride&) const = default;
};

// What people have said about how to read a source or a resource. The rest is found out.
struct Overrides {
  std::optional<std::string> delimiter;
  std::optional<std::string> quote;   // Empty for none.
  std::optional<std::string> escape;  // A backslash, or else the quote itself.
  std::optional<std::string> encoding;
  std::optional<bool> header;
  std::optional<std::uint64_t> preamble_rows;
  std::optional<std::uint64_t> footer_rows;
  std::optional<std::string> range;    // Of a sheet: `B3:F20`.
  std::optional<std::string> records;  // Where they are in a JSON document: `data.items`.
  std::optional<bool> flatten;         // Nested objects become columns, and not subtables.
  std::vector<ColumnOverride> columns;
  std::optional<std::string>
      watermark;  // A column of a database table that grows with each new row.

  bool operator==(const Overrides&) const = default;

  // These, with whatever `closer` says in their place.
  [[nodiscard]] Overrides under(const Overrides& closer) const;

  // What the catalog calls a column of the source, unless it is hidden.
  [[nodiscard]] std::optional<std::string> catalog_name(const std::string& column) const;

  // Throws Invalid.
  void check() const;
};

// These lists are stored, and are the names in JSON and TOML. New members go at the end.
BOOST_DESCRIBE_STRUCT(ColumnOverride, (), (column, name, type, notation, hidden))
BOOST_DESCRIBE_STRUCT(Overrides, (),
                      (delimiter, quote, escape, encoding, header, preamble_rows, footer_rows,
                       range, records, flatten, columns, watermark))

}  // namespace dovetail::catalog
