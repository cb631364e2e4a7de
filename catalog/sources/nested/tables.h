#pragma once

#include <arrow/type_fwd.h>
#include "catalog/sources/connector.h"
#include "catalog/sources/nested/node.h"

namespace dovetail::catalog::nested {

constexpr std::size_t max_subtables = 200;

struct Table {
  enum class Holds : std::uint8_t { row_key, parent_key, map_key, any, text, json };

  struct Column {
    std::string name;
    Holds holds = Holds::any;
  };

  std::string part;
  int parent = -1;
  int levels = 0;        // The arrays and maps between the record and its rows.
  bool repeats = false;  // A parent row may have several.
  std::uint64_t rows = 0;
  std::vector<Column> columns;
};

// The tables that records of one shape make. The first is that of the records themselves.
struct Tables {
  Node root;
  std::vector<Table> all;
  int nodes = 0;
  std::vector<std::string> warnings;

  // Throws Failure if there is no such part.
  [[nodiscard]] int position_of(const std::string& part) const;

  // With `prefixed`, keys begin with text that tells files apart.
  [[nodiscard]] arrow::FieldVector fields_of(int table, bool prefixed) const;

  [[nodiscard]] std::vector<Content> contents() const;
};

struct Planning {
  std::string part;  // Of the records' own table; the others are below it.
  bool flatten = false;
  bool are_entries = false;  // The records are the values of a map.
  bool finds_maps = true;    // False where a schema has said what is what.
};

// Nested objects and arrays become subtables. Throws Failure for too many columns.
Tables plan_tables(Node root, const Planning& planning);

}  // namespace dovetail::catalog::nested
