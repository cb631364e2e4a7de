#pragma once

#include <boost/scope/unique_fd.hpp>
#include <filesystem>
#include <string_view>

namespace dovetail::catalog {

// The folder where the catalog lasts, held by this process alone for the life of this object.
// Whatever goes wrong throws Failure.
class StateFolder {
 public:
  static constexpr const char* usual_path = ".dovetail";
  static constexpr std::string_view catalog_file = "catalog.db";
  static constexpr std::string_view token_file = "admin.token";
  static constexpr std::string_view address_file = "daemon.url";
  // Hidden, so that a crawl of a folder that holds the state passes it over.
  static constexpr std::string_view cache_folder = ".cache";

  // Makes the folder if need be, and closes it to other users. One that also holds other people's
  // files, such as /tmp, keeps its mode; ours are 0600 in any case.
  explicit StateFolder(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // Writes a private file durably: after a crash it is whole, or as it was.
  void write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
  boost::scope::unique_fd descriptor_;
};

}  // namespace dovetail::catalog
