#include "catalog/sources/file_source.h"

#include <algorithm>
#include <map>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/duckdb_file.h"
#include "catalog/sources/formats.h"
#include "catalog/sources/input/encoding.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

bool is_zip(std::string_view file) { return file.ends_with(".zip") || file.ends_with(".ZIP"); }

// Extensions stay where two names would clash, also with a name that has just got its own back.
void name_entries(std::vector<Entry>& entries) {
  // A workbook only begins the names of its sheets.
  const auto claim = [](const Entry& entry) {
    return entry.format.starts_with("xls") || entry.format == "sqlite" ? entry.name + '/'
                                                                       : entry.name;
  };
  for (Entry& entry : entries) entry.name = without_extensions(entry.locator);
  for (bool clash = true; clash;) {
    std::map<std::string, int> uses;
    for (const Entry& entry : entries) ++uses[claim(entry)];
    clash = false;
    for (Entry& entry : entries) {
      if (uses.size() < entries.size() && uses[claim(entry)] > 1)
        clash |= std::exchange(entry.name, entry.locator) != entry.locator;
    }
  }
  std::ranges::sort(entries, {}, &Entry::name);
}

void add_plain_file(Listing& listing, Entry entry) {
  const auto skip = [&](const char* reason) {
    listing.skipped.push_back({valid_utf8(entry.locator), reason});
  };
  const FileFormat* format = format_for(entry.locator);
  if (DuckDbFile::is_named_like_one(entry.locator))
    return skip("a DuckDB file; add it as a source of its own");
  if (is_zip(entry.locator)) return skip("an archive inside an archive");
  if (format == nullptr) return skip("not in a format that is read");
  if (!is_utf8(entry.locator)) return skip("its name is not UTF-8");
  if (entry.locator.contains("//")) return skip("its path has an empty part");
  entry.format = format->name;
  listing.entries.push_back(std::move(entry));
}

const FileFormat& format_of_file(const std::string& file) {
  const FileFormat* format = format_for(file);
  if (format == nullptr) throw Failure("no reader takes its format");
  return *format;
}

}  // namespace

bool FileSource::is_passed_over(std::string_view name) {
  constexpr std::array<std::string_view, 7> names{"_SUCCESS",         "_temporary", "_metadata",
                                                  "_common_metadata", "__MACOSX",   "Thumbs.db",
                                                  "desktop.ini"};
  constexpr std::array<std::string_view, 4> starts{".", "~$", "_started_", "_committed_"};
  return std::ranges::contains(names, name) || name.ends_with(".lock") || name.ends_with("-wal") ||
         name.ends_with("-shm") || name.ends_with("-journal") ||
         std::ranges::any_of(starts,
                             [&](std::string_view start) { return name.starts_with(start); });
}

bool FileSource::has_part_passed_over(std::string_view path) {
  return std::ranges::any_of(std::views::split(path, '/'),
                             [](auto part) { return is_passed_over(std::string_view(part)); });
}

std::unique_ptr<Reader> FileSource::open(const std::string& locator,
                                         const ReadOptions& options) const {
  if (is_zip(locator)) std::ignore = archive(locator);
  const Input input = content_of(locator);
  return format_of_file(split_locator(locator).first).open(input, options);
}

bool FileSource::is_container(const std::string& locator) const {
  const FileFormat* format = format_for(locator);
  return format != nullptr && format->contents != nullptr;
}

std::vector<Content> FileSource::contents(const std::string& locator,
                                          const ReadOptions& options) const {
  return format_of_file(locator).contents(content_of(locator), options);
}

std::string FileSource::read_text(const std::string& locator) const {
  const std::string text = read_all(decode_text(content_of(locator), {}).input.stream(), 16 << 20,
                                    "it is larger than 16 MiB");
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

void FileSource::add_file(Listing& listing, Entry entry) const {
  if (!is_zip(entry.locator) || !is_utf8(entry.locator))
    return add_plain_file(listing, std::move(entry));
  try {
    add_members(listing, entry);
  } catch (const Failure&) {
    entry.format = "zip";  // Reading it will say why.
    listing.entries.push_back(std::move(entry));
  }
}

void FileSource::add_members(Listing& listing, const Entry& zip) const {
  auto members = archive(zip.locator).members();
  std::ranges::stable_sort(members, {}, &Zip::Member::name);
  for (std::string previous; const Zip::Member& member : members) {
    if (std::exchange(previous, member.name) == member.name || has_part_passed_over(member.name))
      continue;
    Entry entry = zip;
    entry.locator += '/' + member.name;
    entry.bytes = std::min(member.stored_bytes, zip.bytes);
    add_plain_file(listing, std::move(entry));
  }
}

std::string FileSource::stored_file(const std::string& locator) const {
  std::string file = split_locator(locator).first;
  for (auto slash = file.find('/'); slash != std::string::npos; slash = file.find('/', slash + 1)) {
    if (is_zip(std::string_view(file).substr(0, slash)) && is_file(file.substr(0, slash)))
      return file.substr(0, slash);
  }
  return file;
}

Listing FileSource::finished(Listing listing) {
  name_entries(listing.entries);
  std::ranges::sort(listing.skipped, {}, &Skipped::locator);
  return listing;
}

Input FileSource::content_of(const std::string& locator) const {
  const auto [file, part] = split_locator(locator);
  const std::string stored = stored_file(locator);
  std::optional<Input> input =
      stored == file ? input_of(file) : archive(stored).find(file.substr(stored.size() + 1));
  if (!input) throw Failure("cannot be found in its archive");
  if (const auto packing = packing_of(file)) input = input->decompressed(*packing);
  input->part = part;
  input->groundwork = groundwork_of(input->version);
  return *std::move(input);
}

std::shared_ptr<Groundwork> FileSource::groundwork_of(const std::string& version) const {
  const std::scoped_lock lock(mutex_);
  if (groundwork_.first != version) groundwork_ = {version, std::make_shared<Groundwork>()};
  return groundwork_.second;
}

Zip FileSource::archive(const std::string& file) const {
  Input input = input_of(file);
  const std::scoped_lock lock(mutex_);
  if (!archive_ || archive_->first != input.version) archive_.emplace(input.version, Zip(input));
  return archive_->second;
}

}  // namespace dovetail::catalog
