#pragma once

#include <sys/stat.h>
#include <sys/types.h>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace dovetail::catalog {

// A user of this machine, for asking what the permissions of files allow them.
class FileIdentity {
 public:
  // An account's name, or `UID:GID,GID`. Nothing if it is neither.
  static std::optional<FileIdentity> named(const std::string& name);

  // By owner, group and mode, of the file and of each folder on the way, with and without links.
  [[nodiscard]] bool may_read(const std::filesystem::path& file) const;
  [[nodiscard]] bool may_write(const std::filesystem::path& file) const {
    return may_read(file) && has(S_IWOTH, file);
  }

 private:
  [[nodiscard]] bool may_reach(const std::filesystem::path& file) const;
  [[nodiscard]] bool has(mode_t permission_of_others, const std::filesystem::path& path) const;

  uid_t user_ = 0;
  std::vector<gid_t> groups_;
};

}  // namespace dovetail::catalog
