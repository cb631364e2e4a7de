#include "catalog/query/staging_cache.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <boost/scope/defer.hpp>
#include <boost/scope/unique_fd.hpp>
#include <format>

#include <chrono>
#include "catalog/model/failure.h"
#include "catalog/query/stage.h"
#include "catalog/values/keys.h"

namespace dovetail::catalog {
namespace {

namespace fs = std::filesystem;

// Raise this when a reader or the staging gives other rows for the same file.
constexpr int readers_version = 3;

std::string place_hash(const std::string& location, const std::string& locator) {
  return std::format("{:016x}", bytes_key(location + '\0' + locator));
}

// The hash of the place, then that of all that decides the content.
std::string file_name_for(const Table& table) {
  std::string content = std::format("{} {}", readers_version, table.entry.fingerprint);
  // A table of a database changes unseen, and may show each user other rows.
  if (!table.entry.details.path.empty())
    content += std::format(" {} {}",
                           std::chrono::system_clock::now().time_since_epoch() / fetched_lifetime,
                           table.identity);
  for (const ColumnProfile& column : table.tagged.profile.columns) {
    const SqlType type = SqlType::of(column);
    content +=
        std::format("\n{} {} {} {}", name_of(type.type), type.precision, type.scale, column.name);
  }
  return std::format("{}-{:016x}.parquet", place_hash(table.location, table.entry.locator),
                     bytes_key(content));
}

bool is_same_table(std::string_view name, std::string_view other) {
  return name.substr(0, name.find('-')) == other.substr(0, other.find('-'));
}

// Without this, a power cut could leave a whole name on a file that is not whole.
void sync_and_rename(const fs::path& draft, const fs::path& file) {
  const boost::scope::unique_fd descriptor(::open(draft.c_str(), O_RDONLY | O_CLOEXEC));
  if (!descriptor || fdatasync(descriptor.get()) != 0 || rename(draft.c_str(), file.c_str()) != 0) {
    const std::string cause = std::generic_category().message(errno);
    unlink(draft.c_str());
    throw Failure("the cache cannot be written: " + cause);
  }
}

}  // namespace

StagingCache::StagingCache(fs::path folder, QueryLimits limits)
    : folder_(std::move(folder)), limits_(std::move(limits)) {
  fs::create_directories(folder_);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.path().extension() == ".parquet") {
      files_[entry.path().filename()] = {true, entry.file_size(), 0, entry.last_write_time()};
    } else {
      fs::remove_all(entry);
    }
  }
  evict();
}

StagingCache::Pin StagingCache::pin(const Table& table, const std::stop_token& stop) {
  const std::string name = file_name_for(table);
  std::unique_lock lock(mutex_);
  if (!settled_.wait(lock, stop, [&] { return !files_.contains(name) || files_[name].ready; })) {
    throw Cancelled();
  }
  std::error_code ignored;
  if (!files_.contains(name) || !fs::exists(folder_ / name, ignored))
    stage(table, name, stop, lock);
  Staged& staged = files_[name];
  ++staged.pins;
  staged.used = fs::file_time_type::clock::now();
  fs::last_write_time(folder_ / name, staged.used, ignored);
  evict();
  lock.unlock();
  return {new fs::path(folder_ / name), [this, name](const fs::path* path) {
            delete path;
            unpin(name);
          }};
}

void StagingCache::stage(const Table& table, const std::string& name, const std::stop_token& stop,
                         std::unique_lock<std::mutex>& lock) {
  Staged& staged = files_[name];
  staged.ready = false;
  std::optional<std::uint64_t> bytes;
  lock.unlock();
  const boost::scope::defer_guard settle([&] {
    lock.lock();
    staged.ready = true;
    staged.bytes = bytes.value_or(0);
    if (!bytes && staged.pins == 0) files_.erase(name);
    settled_.notify_all();
  });
  const fs::path draft = folder_ / (name + ".draft");
  write_parquet(table, draft, limits_, stop);
  sync_and_rename(draft, folder_ / name);
  bytes = fs::file_size(folder_ / name);
}

void StagingCache::forget(const std::string& location, const std::string& locator) {
  const std::scoped_lock lock(mutex_);
  for (auto& [name, staged] : files_)
    staged.unwanted |= is_same_table(name, place_hash(location, locator));
  evict();
}

void StagingCache::unpin(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  --files_[name].pins;
  evict();
}

void StagingCache::evict() {
  std::vector<std::pair<std::string, Staged>> by_use(files_.begin(), files_.end());
  std::ranges::sort(by_use, std::greater(), [](const auto& file) { return file.second.used; });
  std::vector<std::string_view> kept;
  std::uint64_t kept_bytes = 0;
  for (const auto& [name, staged] : by_use) {
    if (!staged.ready) continue;
    const bool outdated =
        std::ranges::any_of(kept, [&](auto other) { return is_same_table(name, other); });
    if (staged.pins == 0 &&
        (outdated || staged.unwanted || kept_bytes + staged.bytes > limits_.cache_bytes)) {
      std::error_code ignored;
      fs::remove(folder_ / name, ignored);
      files_.erase(name);
    } else if (staged.bytes <= limits_.cache_bytes) {
      // One that is above the cap will go anyway, and need not push out the others.
      kept.push_back(name);
      kept_bytes += staged.bytes;
    }
  }
}

}  // namespace dovetail::catalog
