#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "catalog/query/sql.h"
#include "catalog/query/table.h"

namespace dovetail::joins {

// Thrown where a target would not get our rows from a file. The reason reads on after "since".
struct Unreadable {
  std::string reason;
};

struct Target;

// A file that a script declares as a table.
struct MemberFile {
  const Target& target;
  const catalog::Profile& profile;
  std::vector<const catalog::ColumnProfile*>
      used;          // By the view's fields and joins, in the file's order.
  std::string name;  // Of the table: lower-case letters, digits and `_`.
  std::string path;

  [[nodiscard]] const catalog::Dialect& dialect() const { return profile.reading.dialect.value(); }
  [[nodiscard]] bool has(catalog::Quirk quirk) const { return profile.reading.quirks.has(quirk); }
  [[nodiscard]] std::uint64_t lines_above_rows() const {
    return dialect().preamble_rows + (dialect().header ? 1 : 0);
  }

  // For SQL of the target.
  [[nodiscard]] std::string quoted(std::string_view identifier) const;
  [[nodiscard]] std::string literal(std::string_view text) const;
  [[nodiscard]] std::string literal(char c) const { return literal({&c, 1}); }
  [[nodiscard]] std::string type_of(const catalog::ColumnProfile& column) const;

  // From a cell's text to text that a cast takes, or to the value itself for text and booleans.
  [[nodiscard]] std::string cleaned(const catalog::ColumnProfile& column,
                                    const std::string& text) const;
  [[nodiscard]] std::string converted(const catalog::ColumnProfile& column,
                                      const std::string& text) const;
  // Parquet holds a number in the narrowest type that fits, in which arithmetic would overflow.
  [[nodiscard]] std::string widened(const catalog::ColumnProfile& column) const;
  // For a column that is declared as text only if it has any.
  [[nodiscard]] std::string without_placeholders(const catalog::ColumnProfile& column) const;

  using Describe = std::function<std::string(const catalog::ColumnProfile&)>;

  // An indented line for each column, with commas between them.
  [[nodiscard]] std::string each_column(const Describe& line) const;
  [[nodiscard]] std::string each_used(const Describe& line) const;

  // A SELECT of the used columns, up to its FROM.
  [[nodiscard]] std::string select(const Describe& value) const;
};

struct Declaration {
  std::string statements;  // That go before the view.
  std::string select;      // That gives the typed columns, unless the table has them already.
};

// An engine that scripts are written for, and what its own readers make of files.
struct Target {
  // Their names. `decimal` is followed by its precision and scale where `exact_digits` is 38.
  struct Types {
    std::string_view text, boolean, integer, decimal, real, date, time, timestamp, zoned, binary;
  };

  catalog::SqlDialect dialect{};
  std::string_view title;
  std::string_view opening;  // The script's first lines.
  std::string_view closing;
  Types types;
  int exact_digits = 38;
  bool plain_names = false;  // A view's name cannot hold a `-`.

  // What its reader of delimited text takes as ours does.
  std::vector<catalog::Quirk> quirks;
  bool skips_titles = false;
  bool mixed_line_ends = false;
  bool loose_values = false;  // Dates and times that are not ISO 8601, NaN and infinities.

  // These throw Unreadable.
  Declaration (*declare_csv)(const MemberFile&) = nullptr;
  Declaration (*declare_parquet)(const MemberFile&) = nullptr;  // Null if it reads none.

  static const Target& of(catalog::SqlDialect dialect);
};

Target duckdb_target();
Target hive_target();
Target trino_target();
Target postgresql_target();
Target mysql_target();
Target sqlite_target();

// Throws Unreadable for a delimited file that the target's reader would take differently.
void check_csv(const MemberFile& file);

}  // namespace dovetail::joins
