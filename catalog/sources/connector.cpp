#include "catalog/sources/connector.h"

#include <arrow/util/uri.h>
#include <cstring>
#include <filesystem>
#include "catalog/sources/bucket.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/duckdb_file.h"
#include "catalog/sources/folder.h"
#include "catalog/sources/url.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {

std::unique_ptr<Connector> connect(const std::string& location) {
  if (auto server = Server::at(location)) return server;

  if (location.starts_with("s3://")) return std::make_unique<Bucket>(location);
  if (DuckDbFile::is_named_like_one(location)) return std::make_unique<DuckDbFile>(location);
  return std::make_unique<Folder>(location);
}

std::string location_of(const std::string& path) {
  if (path.starts_with("sqlite://"))
    return location_of(arrow::util::UriUnescape(path.substr(std::strlen("sqlite://"))));
  if (Url::is_one(path)) return Url::without_password(path);
  namespace fs = std::filesystem;
  std::error_code ignored;
  fs::path location = fs::absolute(path, ignored);
  if (!location.has_filename()) location = location.parent_path();
  if (!fs::is_symlink(location, ignored)) return fs::weakly_canonical(location, ignored);
  return fs::weakly_canonical(location.parent_path(), ignored) / location.filename();
}

std::string name_for(const std::string& location) {
  if (Url::is_one(location)) return Url(location).last_part();
  const std::string last_part = location.substr(location.rfind('/') + 1);
  return last_part.empty() ? "root" : valid_utf8(last_part);
}

std::string locator_of(const std::string& file, const std::string& part) {
  return part.empty() ? file : file + "//" + part;
}

std::pair<std::string, std::string> split_locator(const std::string& locator) {
  const std::size_t cut = locator.find("//");
  return {locator.substr(0, cut), cut == std::string::npos ? "" : locator.substr(cut + 2)};
}

}  // namespace dovetail::catalog
