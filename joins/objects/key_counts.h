#pragma once

// Parts of the plans that measure joins.

#include <string>
#include <vector>
#include "catalog/query/engine.h"
#include "joins/objects/joined.h"

namespace dovetail::joins {

using Expressions = std::vector<catalog::Expression>;

// A member of a data object with the expressions of a key.
struct KeyedTable {
  const catalog::Table& table;
  catalog::Relation relation;
  Expressions key;

  static KeyedTable of(const Joined& object, const std::string& alias, Expressions key);

  // The column's profile, if the key is one column just as it is.
  [[nodiscard]] const catalog::ColumnProfile* plain_column() const;

  // The key of each row that has one.
  [[nodiscard]] catalog::Plan keys() const;

  // Each different key, with the number of its rows.
  [[nodiscard]] catalog::Plan counts() const;
};

// Makes a plan of keys give each once, with the number of its rows.
catalog::Plan counted(catalog::Plan keys);

// The fields of those plans, as a relation called `alias` has them.
Expressions key_fields(const std::string& alias, std::size_t size);
catalog::Expression rows_field(const std::string& alias);

// The fields, as whole numbers with 0 for null.
std::vector<std::vector<std::uint64_t>> run_counts(catalog::Session& session, catalog::Plan plan,
                                                   const Expressions& fields);

// Fills in the shares of a side whose counts are there, given the keys that both sides have.
void set_shares(catalog::KeyMeasure& side, const catalog::Count& shared_keys);

}  // namespace dovetail::joins
