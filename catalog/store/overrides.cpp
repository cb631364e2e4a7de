#include "catalog/store/overrides.h"

#include <set>
#include "catalog/store/carry_over.h"
#include "catalog/store/encoding.h"
#include "catalog/store/resources.h"
#include "catalog/store/sources.h"

namespace dovetail::catalog {
namespace {

std::string name_under(const Overrides& overrides, const std::string& column) {
  const auto found = std::ranges::find(overrides.columns, column, &ColumnOverride::column);
  return found != overrides.columns.end() ? found->name.value_or(column) : column;
}

void follow_renames(Database& database, access::ResourceId id, const Overrides& before,
                    const Overrides& after) {
  std::set<std::string> renamed;
  for (const ColumnOverride& each : before.under(after).columns) {
    if (name_under(before, each.column) != name_under(after, each.column))
      renamed.insert(each.column);
  }
  const std::vector<Column> columns = list_columns(database, id);
  for (const std::string& column : renamed) {
    const std::string name = name_under(after, column);
    const bool is_freed = std::ranges::any_of(
        renamed, [&](const std::string& other) { return name_under(before, other) == name; });
    if (!is_freed && std::ranges::contains(columns, name, &Column::name))
      throw Conflict("there is a column called " + name + " already");
  }
  // By way of names that no column has, since two may trade theirs.
  for (const std::string& column : renamed)
    carry_column_over(database, id, name_under(before, column), '\n' + column);
  for (const std::string& column : renamed)
    carry_column_over(database, id, '\n' + column, name_under(after, column));
}

}  // namespace

Overrides find_overrides(Database& database, access::ResourceId id) {
  Overrides overrides;
  auto rows = database.query("SELECT overrides FROM overrides WHERE resource = ?", id);
  if (Blob blob; rows.next(blob)) decode(blob.bytes, overrides);
  return overrides;
}

OverridesByLocator list_overrides(Database& database, std::string_view source) {
  OverridesByLocator all;
  auto rows = database.query(
      "SELECT locator, overrides FROM overrides CROSS JOIN resources ON id = resource WHERE source "
      "= ?",
      source);
  std::string locator;
  for (Blob blob; rows.next(locator, blob);) decode(blob.bytes, all[locator]);
  return all;
}

void save_overrides(Database& database, access::ResourceId id, const Overrides& overrides) {
  const Overrides of_source =
      find_source(database, find_readable(database, id).value().source).value().options.overrides;
  of_source.under(overrides).check();
  follow_renames(database, id, of_source.under(find_overrides(database, id)),
                 of_source.under(overrides));
  database.run("DELETE FROM overrides WHERE resource = ?", id);
  if (overrides != Overrides())
    database.run("INSERT INTO overrides VALUES (?, ?)", id, Blob{encode(overrides)});
}

}  // namespace dovetail::catalog
