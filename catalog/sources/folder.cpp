#include "catalog/sources/folder.h"

#include <arrow/io/file.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <algorithm>
#include "catalog/sources/arrow_result.h"
#include "catalog/sources/fingerprint.h"
#include "catalog/sources/formats.h"

namespace dovetail::catalog {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  if (error) throw Failure("cannot be found: " + error.message());
  return real;
}

bool is_within(const fs::path& path, const fs::path& root) {
  return std::ranges::mismatch(root, path).in1 == root.end();
}

// Their files hold rows that were deleted since, so only their logs say what the table is.
std::optional<std::string> table_format_of(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / "_delta_log", error)) return "a Delta Lake table";
  if (fs::exists(folder / ".hoodie", error)) return "a Hudi table";
  for (fs::directory_iterator item(folder / "metadata", error), end; !error && item != end;
       item.increment(error)) {
    if (item->path().filename().native().contains(".metadata.json")) return "an Iceberg table";
  }
  return std::nullopt;
}

bool is_named_like_sqlite(const std::string& file) {
  const FileFormat* format = format_for(file);
  return format != nullptr && format->name == "sqlite";
}

std::string log_of(const fs::path& file) {
  return is_named_like_sqlite(file) ? log_fingerprint(file) : "";
}

// It holds samples of everything, for whoever may read this source.
bool is_our_catalog(const fs::path& file) {
  std::error_code ignored;
  return file.native().ends_with("/catalog.db") &&
         fs::exists(file.parent_path() / ".cache/checkpoints", ignored);
}

class Walk {
 public:
  Walk(const FileSource& source, fs::path root) : source_(source), root_(std::move(root)) {
    struct stat status{};
    if (stat(root_.c_str(), &status) == 0) volume_ = status.st_dev;
  }

  void add_folder(const fs::path& below_root) {
    if (const auto format = table_format_of(root_ / below_root)) {
      const std::string reason =
          *format + ", which is not read: its files alone would give wrong rows";
      if (below_root.empty()) throw Failure("it is " + reason);
      return skip(below_root, reason);
    }
    bool empty = true;
    std::error_code error;
    for (fs::directory_iterator item(root_ / below_root, error), end; !error && item != end;
         item.increment(error)) {
      const fs::path name = item->path().filename();
      if (FileSource::is_passed_over(name.native())) continue;
      empty = false;
      add_item(*item, below_root / name);
    }
    if (empty && !error) listing_.empty_folders.push_back(below_root);
    if (!error) return;
    if (below_root.empty()) throw Failure("cannot be listed: " + error.message());
    listing_.complete = false;
    skip(below_root, "cannot be listed: " + error.message());
  }

  void add_file(const fs::path& path, const std::string& locator) {
    if (is_our_catalog(path)) return skip(locator, "a catalog of Dovetail's own");
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
      listing_.complete = false;
      return skip(locator, last_error());
    }
    if (!S_ISREG(status.st_mode)) return skip(locator, "not a regular file");
    source_.add_file(listing_, {.locator = locator,
                                .fingerprint = file_fingerprint(status) + log_of(path),
                                .bytes = static_cast<std::uint64_t>(status.st_size),
                                .mounted = status.st_dev != volume_});
  }

  Listing take() { return std::move(listing_); }

 private:
  void add_item(const fs::directory_entry& item, const fs::path& below_root) {
    std::error_code error;
    if (!item.is_symlink(error)) {
      return item.is_directory(error) ? add_folder(below_root) : add_file(item, below_root);
    }
    const fs::path target = fs::canonical(item, error);
    if (error) return skip(below_root, "a link that leads nowhere");
    if (!is_within(target, root_)) return skip(below_root, "a link that leaves the source");
    // Its files are listed where they really are, and links between folders can form a loop.
    if (fs::is_directory(target, error))
      return skip(below_root, "a link to a folder in the source");
    add_file(target, below_root);
  }

  void skip(const std::string& locator, std::string reason) {
    listing_.skipped.push_back({valid_utf8(locator), std::move(reason)});
  }

  const FileSource& source_;
  fs::path root_;
  dev_t volume_ = 0;
  Listing listing_;
};

File open_read_only(const fs::path& path) {
  // Without O_NONBLOCK, a pipe that has taken the file's place would hold the thread for ever.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (descriptor < 0) throw Failure("cannot be opened: " + last_error());
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor);
    throw Failure("not a regular file");
  }
  return checked(arrow::io::ReadableFile::Open(descriptor));
}

// For SQLite to read. Closing a descriptor of our own would drop its locks on the file.
Input unopened(const fs::path& path) {
  std::error_code error;
  const std::uint64_t bytes = fs::file_size(path, error);
  if (error) throw Failure("not a regular file");
  return {.stream = [path] { return Input::of(open_read_only(path)).stream(); }, .bytes = bytes};
}

}  // namespace

Listing Folder::list() const {
  const fs::path root = resolved(location_);
  Walk walk(*this, root);
  if (fs::is_directory(root)) {
    walk.add_folder({});
    return finished(walk.take());
  }
  walk.add_file(root, location_.filename());
  Listing listing = finished(walk.take());
  if (listing.entries.empty())
    throw Failure(listing.skipped.empty() ? "it is empty" : listing.skipped.front().reason);
  return listing;
}

Input Folder::input_of(const std::string& file) const {
  const fs::path path = path_of(file);
  // Taken first, so that old content is never kept under the version of what has replaced it.
  std::string version = path.native() + ' ' + file_fingerprint(path);
  Input input = is_named_like_sqlite(file) ? unopened(path) : Input::of(open_read_only(path));
  input.locator = file;
  input.version = std::move(version);
  input.path = path;
  return input;
}

std::string Folder::fingerprint_of_file(const std::string& file) const {
  const fs::path path = path_of(file);
  return file_fingerprint(path) + log_of(path);
}

bool Folder::is_file(const std::string& path) const {
  std::error_code ignored;
  return !fs::is_directory(location_ / path, ignored);
}

std::optional<std::string> Folder::file(const std::string& locator) const {
  if (stored_file(locator) != locator || packing_of(locator)) return std::nullopt;
  return path_of(locator);
}

fs::path Folder::path_of(const std::string& file) const {
  const fs::path root = resolved(location_);
  fs::path path = fs::is_directory(root) ? resolved(root / file) : root;
  // The file may have become a link since it was listed.
  if (!is_within(path, root)) throw Failure("a link that leaves the source");
  return path;
}

bool Folder::allows(const NativeIdentity& identity, const std::string& locator) const {
  std::error_code ignored;
  return identity.on_this_machine &&
         identity.on_this_machine->may_read(
             fs::is_directory(location_, ignored) ? location_ / stored_file(locator) : location_);
}

}  // namespace dovetail::catalog
