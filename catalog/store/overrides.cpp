#include "catalog/store/overrides.h"

#include "catalog/store/carry_over.h"
#include "catalog/store/decoding.h"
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
  std::map<std::string, std::string> names;
  for (const ColumnOverride& each : before.under(after).columns) {
    if (name_under(before, each.column) != name_under(after, each.column))
      names[name_under(before, each.column)] = name_under(after, each.column);
  }
  const std::vector<Column> columns = list_columns(database, id);
  for (const auto& [old_name, name] : names) {
    if (!names.contains(name) && std::ranges::contains(columns, name, &Column::name))
      throw Conflict("there is a column called " + name + " already");
  }
  if (!names.empty()) rename_columns(database, id, names);
}

}  // namespace

Overrides find_overrides(Database& database, access::ResourceId id) {
  return decode_one<Overrides>(
             database.query("SELECT overrides FROM overrides WHERE resource = ?", id))
      .value_or(Overrides());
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
