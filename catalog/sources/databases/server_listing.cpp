#include <algorithm>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/server.h"
#include "catalog/values/keys.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

std::string text_of(const std::optional<Value>& value) { return value.value_or(""); }

}  // namespace

Entry Server::entry_for(const std::string& schema, const std::string& table) const {
  Entry entry{.name = schema.empty() ? table : schema + '.' + table,
              .format = std::string(name_of(dialect())),
              .details = {.path = path_of(schema, table)}};
  entry.locator = listed(entry.details.path, ".",
                         [&](const std::string& part) { return quote_name(part, dialect()); });
  return entry;
}

Listing Server::list() const {
  const CatalogQueries queries = catalog_queries();
  std::map<std::string, Entry> entries;
  for (const auto& row : rows(queries.tables)) {
    Entry entry = entry_for(text_of(row[0]), text_of(row[1]));
    entry.is_view = row[2] == "view";
    entry.details.on_request = row[2] != "table" && !profiles_views();
    entry.details.is_volatile = !row[3];
    entry.fingerprint = text_of(row[3]);
    entry.bytes = std::stoull(row[4].value_or("0"));
    entry.comment = text_of(row[5]);
    entries.emplace(entry.locator, entry);
  }
  add_columns(entries, queries.columns);
  if (!queries.keys.empty()) add_keys(entries, queries.keys);
  Listing listing{
      std::ranges::to<std::vector>(entries | std::views::values | std::views::as_rvalue)};
  std::ranges::sort(listing.entries, {}, &Entry::name);
  for (std::string previous; Entry& entry : listing.entries) {
    // The table `b.c` of the schema `a` is not the table `c` of `a.b`.
    if (std::exchange(previous, entry.name) == entry.name) entry.name = entry.locator;
  }
  return listing;
}

void Server::add_columns(std::map<std::string, Entry>& entries, const std::string& query) const {
  std::map<std::string, std::string> signatures;
  for (const auto& row : rows(query)) {
    const auto table = entries.find(entry_for(text_of(row[0]), text_of(row[1])).locator);
    if (table == entries.end()) continue;
    DeclaredColumn column{.name = text_of(row[2]), .comment = text_of(row[4])};
    read_type(text_of(row[3]), column);
    signatures[table->first] += column.name + '\0' + text_of(row[3]) + '\0';
    table->second.details.columns.push_back(std::move(column));
  }
  if (dialect() == SqlDialect::sqlite) return;  // Its file says all.
  for (const auto& [locator, signature] : signatures)
    entries[locator].fingerprint += '/' + std::to_string(bytes_key(signature));
}

void Server::add_keys(std::map<std::string, Entry>& entries, const std::string& query) const {
  const ValueRows all = rows(query);
  const auto same_constraint = [](const auto& a, const auto& b) {
    return std::ranges::equal(std::span(a).first(4), std::span(b).first(4));
  };
  for (const auto parts : all | std::views::chunk_by(same_constraint)) {
    const auto& first = parts.front();
    const auto table = entries.find(entry_for(text_of(first[0]), text_of(first[1])).locator);
    if (table == entries.end()) continue;
    const auto names = [&](std::size_t field) {
      return std::ranges::to<std::vector>(
          parts | std::views::transform([=](const auto& row) { return text_of(row[field]); }));
    };
    EntryDetails& details = table->second.details;
    if (first[3] == "f") {
      details.references.push_back(
          {names(4), entry_for(text_of(first[5]), text_of(first[6])).locator, names(7)});
    } else if (!std::ranges::contains(names(4), "")) {
      details.keys.insert(first[3] == "p" ? details.keys.begin() : details.keys.end(), names(4));
    }
  }
}

bool Server::allows(const NativeIdentity& identity, const std::string& locator) const {
  const std::scoped_lock lock(readable_mutex_);
  const auto [known, is_new] = readable_.try_emplace(identity.name);
  try {
    for (const auto& row : is_new ? rows(readable_by(identity.name)) : ValueRows())
      known->second.insert(entry_for(text_of(row[0]), text_of(row[1])).locator);
  } catch (const Failure&) {
    return false;  // A database that cannot be asked allows nothing.
  }
  return known->second.contains(locator);
}

}  // namespace dovetail::catalog
