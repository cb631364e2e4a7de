#include "catalog/sources/fingerprint.h"

#include <cerrno>
#include <format>
#include <system_error>
#include "catalog/model/failure.h"

namespace dovetail::catalog {

std::string file_fingerprint(const struct ::stat& status) {
  std::string text = std::to_string(status.st_size);
  for (const timespec& time : {status.st_mtim, status.st_ctim}) {
    text += '-' + std::to_string(time.tv_sec) + '.' + std::to_string(time.tv_nsec);
  }
  return text;
}

std::string file_fingerprint(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0)
    throw Failure("cannot be found: " + std::generic_category().message(errno));
  return file_fingerprint(status);
}

std::string log_fingerprint(const std::string& path) {
  struct stat status{};
  if (stat((path + "-wal").c_str(), &status) != 0 || status.st_size == 0) return "";
  // Not its change time: SQLite sets the log's owner whenever root opens it.
  return std::format("+{}-{}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace dovetail::catalog
