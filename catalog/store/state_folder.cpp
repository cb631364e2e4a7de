#include "catalog/store/state_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <algorithm>
#include <cerrno>
#include <format>
#include <string>
#include <system_error>
#include <utility>
#include "catalog/model/failure.h"

namespace dovetail::catalog {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

bool is_ours(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename();
  return name.starts_with(StateFolder::catalog_file) || name.starts_with(StateFolder::token_file) ||
         name.starts_with(StateFolder::address_file) || name == StateFolder::cache_folder;
}

void make_private_folder(const fs::path& path) {
  fs::create_directories(path);
  if (std::ranges::all_of(fs::directory_iterator(path), is_ours)) {
    fs::permissions(path, fs::perms::owner_all);
  }
}

}  // namespace

StateFolder::StateFolder(fs::path path) : path_(std::move(path)) {
  const auto unusable = [&](std::error_code error) {
    return Failure(std::format("cannot keep state in {}: {}", path_.string(), error.message()));
  };
  try {
    make_private_folder(path_);
  } catch (const fs::filesystem_error& error) {
    throw unusable(error.code());
  }
  descriptor_.reset(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!descriptor_) throw unusable(last_error());
  if (flock(descriptor_.get(), LOCK_EX | LOCK_NB) != 0) {
    const std::error_code error = last_error();
    if (error != std::errc::operation_would_block) throw unusable(error);
    throw Failure(std::format("another dovetail is using {}; stop it, or choose another --state",
                              path_.string()));
  }
}

void StateFolder::write(std::string_view name, std::string_view content) const {
  const fs::path file = path_ / name;
  std::string draft = file.string() + ".XXXXXX";
  const boost::scope::unique_fd out(mkostemp(draft.data(), O_CLOEXEC));  // Its mode is 0600.
  const bool written = out &&
                       ::write(out.get(), content.data(), content.size()) == std::ssize(content) &&
                       fsync(out.get()) == 0 && rename(draft.c_str(), file.c_str()) == 0 &&
                       fsync(descriptor_.get()) == 0;
  const std::error_code error = last_error();
  if (written) return;
  unlink(draft.c_str());
  throw Failure(std::format("cannot write {}: {}", file.string(), error.message()));
}

}  // namespace dovetail::catalog
