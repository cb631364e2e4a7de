#include "catalog/sources/descriptors/import.h"

#include <boost/json/parse.hpp>
#include <filesystem>
#include <map>
#include "catalog/model/failure.h"
#include "catalog/values/any_case.h"
#include "catalog/values/yaml.h"

namespace dovetail::catalog {
namespace {

namespace fs = std::filesystem;

bool is_data_package(const std::string& locator) {
  return lower_case(fs::path(locator).filename()) == "datapackage.json";
}

std::vector<Described> tables_in(const std::string& locator, const Connector& connector) {
  if (is_data_package(locator)) {
    const std::string text = connector.read_text(locator);
    boost::system::error_code error;
    const auto package = boost::json::parse(text, error);
    if (error) throw Failure("it is not well-formed JSON");
    return read_data_package(package);
  }
  if (!locator.ends_with(".yml") && !locator.ends_with(".yaml")) return {};
  const std::string text = connector.read_text(locator);
  const bool may_be_dbt =
      text.contains("sources:") || text.contains("models:") || text.contains("seeds:");
  return may_be_dbt ? read_dbt_properties(from_yaml(text, RepeatedKeys::last_counts))
                    : std::vector<Described>();
}

// Finds a table by any of its files, or by its name or the last part of it where only one has that.
class Index {
 public:
  explicit Index(std::span<Entry> entries) {
    for (Entry& entry : entries) {
      by_file_.try_emplace(entry.locator, &entry);
      by_file_.try_emplace(split_locator(entry.locator).first, &entry);
      for (const Part& part : entry.parts) by_file_.try_emplace(part.locator, &entry);
      const std::string name = lower_case(entry.name);
      by_name_.emplace(name, &entry);
      by_last_part_.emplace(name.substr(name.rfind('/') + 1), &entry);
    }
  }

  [[nodiscard]] Entry* find(const Described& table, const std::string& folder) const {
    if (Entry* identified = named(table.identifier)) return identified;
    if (table.file.empty()) return named(table.name);
    const auto [file, part] = split_locator(table.file);
    const auto found =
        by_file_.find(locator_of((fs::path(folder) / file).lexically_normal(), part));
    return found != by_file_.end() ? found->second : nullptr;
  }

  [[nodiscard]] Entry* named(const std::string& name) const {
    const std::string lower = lower_case(name);
    const auto& names = by_name_.contains(lower) ? by_name_ : by_last_part_;
    return names.count(lower) == 1 ? names.find(lower)->second : nullptr;
  }

 private:
  std::map<std::string, Entry*> by_file_;
  std::multimap<std::string, Entry*> by_name_;
  std::multimap<std::string, Entry*> by_last_part_;
};

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (!std::ranges::contains(items, item)) items.push_back(item);
}

void describe(Entry& entry, const Described& table) {
  if (entry.comment.empty()) entry.comment = table.description;
  for (const DeclaredColumn& column : table.columns) {
    if (!column.comment.empty()) entry.details.columns.push_back(column);
  }
  for (const auto& key : table.keys) add_once(entry.details.keys, key);
}

}  // namespace

Descriptors::Descriptors(Listing& listing, const Connector& connector) {
  // Alone, it is what somebody wants to have profiled.
  if (listing.entries.size() > 1) {
    std::erase_if(listing.entries, [&](const Entry& entry) {
      if (is_data_package(entry.locator))
        listing.skipped.push_back({entry.locator, "it describes no table"});
      return is_data_package(entry.locator);
    });
  }
  for (Skipped& file : listing.skipped) {
    try {
      std::vector<Described> tables = tables_in(file.locator, connector);
      if (tables.empty()) continue;
      files_.push_back({fs::path(file.locator).parent_path(), std::move(tables)});
      file.reason = "read for its descriptions and keys";
    } catch (const Failure& failure) {
      file.reason = std::string("its descriptions and keys cannot be read: ") + failure.what();
    }
  }
}

void Descriptors::apply(std::span<Entry> entries) const {
  if (files_.empty()) return;
  const Index index(entries);
  std::map<std::string, Entry*> in_sources;
  for (const auto& [folder, tables] : files_) {
    for (const Described& table : tables) {
      if (!table.source.empty())
        in_sources[full_name(table.source, table.name)] = index.find(table, folder);
    }
  }
  for (const auto& [folder, tables] : files_) {
    std::map<std::string, Entry*> own;
    for (const Described& table : tables) {
      if (table.source.empty()) own[table.name] = index.find(table, folder);
    }
    const auto parent_called = [&](const std::string& name) {
      if (own.contains(name)) return own[name];
      return in_sources.contains(name) ? in_sources[name]
                                       : index.named(name.substr(name.find('\n') + 1));
    };
    for (const Described& table : tables) {
      Entry* entry = index.find(table, folder);
      if (entry == nullptr) continue;
      describe(*entry, table);
      for (const DeclaredKey& key : table.references) {
        const Entry* parent = parent_called(key.parent);
        if (parent == nullptr) continue;
        add_once(entry->details.references, {.columns = key.columns,
                                             .parent = parent->locator,
                                             .parent_columns = key.parent_columns,
                                             .is_imported = true});
      }
    }
  }
}

}  // namespace dovetail::catalog
