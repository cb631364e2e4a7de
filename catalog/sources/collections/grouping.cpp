#include "catalog/sources/collections/grouping.h"

#include <arrow/type.h>
#include <algorithm>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/collections/file_names.h"
#include "catalog/sources/collections/snapshots.h"
#include "catalog/sources/entries.h"
#include "catalog/sources/patterns.h"
#include "catalog/values/keys.h"

namespace dovetail::catalog {
namespace {

struct File {
  const Entry* entry = nullptr;
  SeriesName series;
};
using Files = std::vector<File>;

void put_in_order(Files& files) {
  // Dates were read with the day first, which cannot be if a month then lies above 12.
  const auto has_no_such_month = [](const File& file) {
    return file.series.numbers.size() == 3 && file.series.numbers[0] >= 1900 &&
           file.series.numbers[1] > 12;
  };
  if (std::ranges::any_of(files, has_no_such_month)) {
    for (File& file : files) {
      if (file.series.numbers.size() == 3)
        std::swap(file.series.numbers[1], file.series.numbers[2]);
    }
  }
  std::ranges::sort(files, {}, [](const File& file) {
    return std::tie(file.series.numbers, file.entry->locator);
  });
}

class Grouping {
 public:
  Grouping(const Listing& listing, const Connector& connector, const Source& source,
           GroupingMemory& memory, const std::stop_token& stop)
      : listing_(listing),
        connector_(connector),
        source_(source),
        memory_(memory),
        stop_(stop),
        snapshots_(source.options.snapshots),
        additive_(source.options.additive) {
    for (const Entry& entry : listing.entries) present_.insert(entry.locator);
    for (const Entry& known : memory.resources) {
      if (known.parts.empty()) holders_.emplace(known.locator, &known);
      for (const Part& part : known.parts) holders_[part.locator] = &known;
    }
  }

  std::vector<Entry> entries() && {
    std::vector<Entry> collections;
    for (const Files& series : find_series() | std::views::values) {
      for (auto& [signature, files] : by_schema(series)) {
        if (is_collection(files)) collections.push_back(collection_of(files));
      }
    }
    memory_.schemas = std::move(schemas_);
    return with_the_rest(std::move(collections));
  }

 private:
  std::map<std::string, Files> find_series() {
    const Patterns separate(source_.options.separate);
    const Patterns together(source_.options.together);
    std::map<std::string, Files> series;
    for (const Entry& entry : listing_.entries) {
      // The keys of two databases would be taken for the same.
      if (entry.format == "sqlite" || separate.first_match(entry.locator, entry.name)) continue;
      SeriesName name = SeriesName::of(entry.locator);
      if (const auto pattern = together.first_match(entry.locator, entry.name)) {
        const std::string& written = source_.options.together[*pattern];
        name.pattern = '/' + written;
        name.name = written.substr(0, written.find_first_of("*?"));
        name.name.erase(name.name.find_last_not_of("/-_. ") + 1);
      }
      const std::string key = name.pattern + '.' + entry.format;
      if (!name.pattern.empty()) series[key].emplace_back(&entry, std::move(name));
    }
    std::erase_if(series, [&](const auto& each) { return !is_collection(each.second); });
    return series;
  }

  // One that has dwindled to a single file stays what it was.
  [[nodiscard]] bool is_collection(const Files& files) const {
    const Entry* holder = holder_of(files.front());
    return files.size() > 1 || files.front().series.is_partitioned ||
           (holder != nullptr && !holder->parts.empty() && !others_remain(*holder, files.front()));
  }

  [[nodiscard]] bool others_remain(const Entry& collection, const File& file) const {
    return std::ranges::any_of(collection.parts, [&](const Part& part) {
      return part.locator != file.entry->locator && present_.contains(part.locator);
    });
  }

  [[nodiscard]] const Entry* holder_of(const File& file) const {
    const auto found = holders_.find(file.entry->locator);
    return found != holders_.end() ? found->second : nullptr;
  }

  std::map<std::string, Files> by_schema(const Files& series) {
    std::map<std::string, Files> groups;
    for (const File& file : series) {
      std::string signature = signature_of(*file.entry);
      if (signature.empty()) continue;
      for (const Partition& partition : partitions_of(file.entry->locator))
        signature += '/' + partition.key;
      groups[signature].push_back(file);
    }
    return groups;
  }

  std::string signature_of(const Entry& entry) {
    const auto known = memory_.schemas.find(entry.locator);
    if (known != memory_.schemas.end() && known->second.fingerprint == entry.fingerprint)
      return (schemas_[entry.locator] = known->second).signature;
    if (stop_.stop_requested()) throw Cancelled();
    GroupingMemory::Schema& schema = schemas_[entry.locator] = {entry.fingerprint};
    try {
      std::string schemas;
      for (const Content& table : tables_in(entry))
        schemas += table.part + open(entry, table)->schema()->ToString();
      if (!schemas.empty()) schema.signature = std::to_string(bytes_key(schemas));
    } catch (const Failure&) {
      schema.fingerprint.clear();  // The fault may pass, so the next crawl looks again.
      return "";
    }
    return schema.signature;
  }

  [[nodiscard]] std::vector<Content> tables_in(const Entry& file) const {
    return connector_.is_container(file.locator)
               ? connector_.contents(file.locator, {.overrides = source_.options.overrides})
               : std::vector<Content>(1);
  }

  [[nodiscard]] std::unique_ptr<Reader> open(const Entry& file, const Content& table) const {
    return connector_.open(locator_of(file.locator, table.part),
                           {.uniform = true, .overrides = source_.options.overrides});
  }

  Entry collection_of(Files& files) {
    put_in_order(files);
    Entry entry{.name = files.front().series.name,
                .format = files.front().entry->format,
                .mounted = files.front().entry->mounted};
    if (entry.name.empty()) entry.name = source_.name;
    for (const File& file : files) {
      entry.parts.emplace_back(file.entry->locator, file.entry->fingerprint, file.entry->bytes);
      grouped_.insert(file.entry->locator);
    }
    const Entry* before = former_self(files, entry);
    entry.locator = before != nullptr ? before->locator : entry.parts.front().locator;
    anchors_.insert(entry.locator);
    entry.is_snapshots = are_snapshots(files, entry, before);
    entry.fingerprint = fingerprint_of(entry.counted_parts());
    for (const Part& part : entry.counted_parts()) entry.bytes += part.bytes;
    return entry;
  }

  // The resource whose id it takes: a collection that had one of its files or its name, or else a
  // file.
  [[nodiscard]] const Entry* former_self(const Files& files, const Entry& entry) const {
    const auto is_free = [&](const Entry* known) {
      return known != nullptr && !anchors_.contains(known->locator) &&
             (!present_.contains(known->locator) ||
              std::ranges::contains(entry.parts, known->locator, &Part::locator));
    };
    const Entry* single = nullptr;
    for (const File& file : files) {
      const Entry* holder = holder_of(file);
      if (!is_free(holder)) continue;
      if (!holder->parts.empty()) return holder;
      if (single == nullptr) single = holder;
    }
    for (const Entry& known : memory_.resources) {
      if (single == nullptr && !known.parts.empty() && known.name == entry.name &&
          is_free(&known) && !others_remain(known, files.front()))
        return &known;
    }
    return single;
  }

  bool are_snapshots(const Files& files, const Entry& entry, const Entry* before) const {
    const File& last = files.back();
    if (snapshots_.first_match(last.entry->locator, entry.name)) return true;
    if (additive_.first_match(last.entry->locator, entry.name) || !last.series.is_dated ||
        files.size() < 2)
      return false;
    const File& previous = files[files.size() - 2];
    const auto same_dump = [](const File& a, const File& b) {
      return a.series.numbers == b.series.numbers;
    };
    const auto folder_of = [](const File& file) {
      return file.entry->locator.substr(0, file.entry->locator.rfind('/'));
    };
    if (std::ranges::adjacent_find(files, same_dump) != files.end() ||
        (last.series.is_partitioned && folder_of(previous) == folder_of(last)))
      return false;
    if (before != nullptr && before->parts.size() > 1 && !memory_.schemas.empty())
      return before->is_snapshots;
    try {
      const Content table = tables_in(*last.entry).at(0);
      return are_dumps_of_one_table(*open(*previous.entry, table), *open(*last.entry, table));
    } catch (const Failure&) {
      return false;  // Reading the collection will say why.
    }
  }

  [[nodiscard]] std::vector<Entry> with_the_rest(std::vector<Entry> collections) const {
    std::vector<Entry> all;
    std::set<std::string> names;
    for (const Entry& entry : listing_.entries) {
      if (!grouped_.contains(entry.locator)) names.insert(all.emplace_back(entry).name);
    }
    for (Entry& collection : collections) {
      const std::string stem = collection.name;
      for (int number = 2; !names.insert(collection.name).second; ++number)
        collection.name = stem + "_*" + (number > 2 ? std::to_string(number - 1) : "");
      all.push_back(std::move(collection));
    }
    std::ranges::sort(all, {}, &Entry::name);
    return all;
  }

  const Listing& listing_;
  const Connector& connector_;
  const Source& source_;
  GroupingMemory& memory_;
  const std::stop_token& stop_;
  Patterns snapshots_;
  Patterns additive_;
  std::set<std::string_view> present_;
  std::map<std::string_view, const Entry*>
      holders_;  // For each file, the resource that it was read as.
  std::map<std::string, GroupingMemory::Schema> schemas_;

  std::set<std::string_view> grouped_;
  std::set<std::string> anchors_;
};

}  // namespace

void group_collections(Listing& listing, const Connector& connector, const Source& source,
                       GroupingMemory& memory, const std::stop_token& stop) {
  listing.entries = Grouping(listing, connector, source, memory, stop).entries();
}

}  // namespace dovetail::catalog
