#include "catalog/sources/inventory.h"

#include <algorithm>
#include <ranges>
#include <set>
#include "catalog/model/failure.h"
#include "catalog/sources/descriptors/import.h"
#include "catalog/sources/entries.h"
#include "catalog/sources/parallel.h"

namespace dovetail::catalog {
namespace {

// What a container holds, with the locators that its tables had or will have.
struct Inside {
  std::vector<Content> contents;
  std::string basis;  // Empty if it could not be opened.
};

Overrides overrides_of(const std::string& locator, const Source& source,
                       const OverridesByLocator& all) {
  const auto found = all.find(locator);
  return found == all.end() ? source.options.overrides
                            : source.options.overrides.under(found->second);
}

// Undoes what `table_in` does.
std::map<std::string, Inside> known_containers(const Connector& connector,
                                               std::span<const Entry> known) {
  std::map<std::string, Inside> containers;
  for (const Entry& entry : known) {
    const auto [file, part] = split_locator(entry.locator);
    if (!connector.is_container(file)) continue;
    Inside& inside = containers[file];
    inside.basis = entry.details.basis;
    inside.contents.push_back({part, entry.details.references});
    std::erase_if(inside.contents.back().references, std::mem_fn(&DeclaredKey::is_imported));
    for (DeclaredKey& key : inside.contents.back().references)
      key.parent = split_locator(key.parent).second;
  }
  return containers;
}

Entry table_in(Entry file, const Content& content, const std::string& basis) {
  file.details = {.references = content.references, .basis = basis};
  for (DeclaredKey& key : file.details.references)
    key.parent = locator_of(file.locator, key.parent);
  if (content.part.empty()) return file;
  file.locator = locator_of(file.locator, content.part);
  file.name += '/' + content.part;
  for (Part& part : file.parts) part.locator = locator_of(part.locator, content.part);
  if (!file.parts.empty()) file.fingerprint = fingerprint_of(file.counted_parts());
  return file;
}

Inside look_inside(const Connector& connector, const Entry& file, const ReadOptions& options,
                   const std::map<std::string, Inside>& known) {
  const std::string basis = with_overrides(file.fingerprint, options.overrides);
  const auto before = known.find(file.locator);
  if (before != known.end() && before->second.basis == basis) return before->second;
  if (options.stop.stop_requested()) throw Cancelled();
  try {
    return {
        connector.contents(file.parts.empty() ? file.locator : file.parts.back().locator, options),
        basis};
  } catch (const Failure&) {
    // Its tables stay, and reading them will say what is wrong.
    return {before != known.end() ? before->second.contents : std::vector<Content>(1)};
  }
}

// A table in a file gives way to a file of the same name.
void keep_names_apart(std::vector<Entry>& entries) {
  std::ranges::stable_sort(entries, {}, [](const Entry& entry) {
    return std::pair(std::string_view(entry.name), entry.locator.contains("//"));
  });
  for (std::string previous; Entry& entry : entries) {
    if (std::exchange(previous, entry.name) == entry.name) entry.name = entry.locator;
  }
  std::ranges::sort(entries, {}, &Entry::name);
}

void open_containers(Listing& listing, const Connector& connector, std::span<const Entry> known,
                     const std::function<ReadOptions(const Entry&)>& options_for,
                     unsigned threads) {
  const auto tail = std::ranges::stable_partition(
      listing.entries, [&](const Entry& entry) { return !connector.is_container(entry.locator); });
  if (tail.empty()) return;
  const auto files = std::ranges::to<std::vector>(tail | std::views::as_rvalue);
  listing.entries.erase(tail.begin(), tail.end());
  const auto before = known_containers(connector, known);
  std::vector<Inside> insides(files.size());
  parallel_for(files.size(), threads, [&](std::size_t index) {
    insides[index] = look_inside(connector, files[index], options_for(files[index]), before);
  });
  for (const auto [file, inside] : std::views::zip(files, insides)) {
    if (inside.contents.empty()) listing.skipped.push_back({file.locator, "it holds no table"});
    for (const Content& content : inside.contents)
      listing.entries.push_back(table_in(file, content, inside.basis));
  }
  keep_names_apart(listing.entries);
}

// Grouping knows files, and not the tables in them.
std::vector<Entry> as_files(std::span<const Entry> known) {
  std::vector<Entry> files;
  std::set<std::string> seen;
  for (Entry entry : known) {
    const auto [file, part] = split_locator(entry.locator);
    if (!part.empty() && !seen.insert(file).second) continue;
    entry.locator = file;
    if (!part.empty() && entry.name.ends_with('/' + part))
      entry.name.resize(entry.name.size() - part.size() - 1);
    for (Part& each : entry.parts) each.locator = split_locator(each.locator).first;
    files.push_back(std::move(entry));
  }
  return files;
}

}  // namespace

void take_inventory(Listing& listing, const Connector& connector, const Source& source,
                    const OverridesByLocator& overrides, GroupingMemory& memory,
                    const ReadOptions& options) {
  if (connector.holds_files()) {
    const Descriptors descriptors(listing, connector);
    const std::vector<Entry> known = std::exchange(memory.resources, as_files(memory.resources));
    group_collections(listing, connector, source, memory, options.stop);
    const auto options_for = [&](const Entry& file) {
      ReadOptions own = options;
      own.overrides = overrides_of(file.locator, source, overrides);
      return own;
    };
    open_containers(listing, connector, known, options_for, options.limits.threads);
    descriptors.apply(listing.entries);
  }
  if (overrides.empty() && source.options.overrides == Overrides()) return;
  for (Entry& entry : listing.entries) {
    Overrides& own = entry.details.overrides = overrides_of(entry.locator, source, overrides);
    if (const auto [file, part] = split_locator(entry.locator);
        connector.holds_files() && !part.empty()) {
      const Overrides of_file = overrides_of(file, source, overrides);
      std::tie(own.encoding, own.records, own.flatten) =
          std::tie(of_file.encoding, of_file.records, of_file.flatten);
    }
    entry.fingerprint = with_overrides(entry.fingerprint, own);
  }
}

}  // namespace dovetail::catalog
