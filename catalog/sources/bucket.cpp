#include "catalog/sources/bucket.h"

#include <arrow/filesystem/s3fs.h>
#include <algorithm>
#include <format>
#include <ranges>
#include "catalog/sources/arrow_result.h"
#include "catalog/sources/certificates.h"

namespace dovetail::catalog {
namespace {

namespace fs = arrow::fs;

std::string variable(const char* name, const std::string& if_absent = {}) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : if_absent;
}

void start_s3() {
  static const bool started = [] {
    // The SDK's only switch for this. It is set before the SDK has threads to read it.
    setenv("AWS_EC2_METADATA_DISABLED", "true", 1);
    check(fs::InitializeS3({.log_level = fs::S3LogLevel::Off}));
    return true;
  }();
  std::ignore = started;
}

// Where an error's text does not fit in the buffer of a small read, the SDK reports only that.
class Retries final : public fs::S3RetryStrategy {
 public:
  bool ShouldRetry(const AWSErrorDetail& error, std::int64_t retries) override {
    return (retries + 1 < attempts && error.message.contains("Failed to flush response stream")) ||
           usual_->ShouldRetry(error, retries);
  }
  std::int64_t CalculateDelayBeforeNextRetry(const AWSErrorDetail& error,
                                             std::int64_t retries) override {
    return usual_->CalculateDelayBeforeNextRetry(error, retries);
  }

 private:
  static constexpr int attempts = 3;
  std::shared_ptr<S3RetryStrategy> usual_ = GetAwsStandardRetryStrategy(attempts);
};

fs::S3Options options_for(const Url& url) {
  const std::string key = url.user.empty() ? variable("AWS_ACCESS_KEY_ID") : url.user;
  fs::S3Options options = key.empty()
                              ? fs::S3Options::Anonymous()
                              : fs::S3Options::FromAccessKey(
                                    key, url.password().value_or(variable("AWS_SECRET_ACCESS_KEY")),
                                    url.user.empty() ? variable("AWS_SESSION_TOKEN") : "");
  options.region =
      url.setting("region", variable("AWS_REGION", variable("AWS_DEFAULT_REGION", "us-east-1")));
  std::string endpoint = url.setting(
      "endpoint", url.setting("endpoint_override",
                              variable("AWS_ENDPOINT_URL_S3", variable("AWS_ENDPOINT_URL"))));
  options.scheme = url.setting("scheme", "https");
  if (const std::size_t end = endpoint.find("://"); end != std::string::npos) {
    options.scheme = endpoint.substr(0, end);
    endpoint.erase(0, end + 3);
  }
  options.endpoint_override = endpoint;
  options.tls_ca_file_path = trusted_authorities();
  options.connect_timeout = 10;
  options.request_timeout = 60;
  options.retry_strategy = std::make_shared<Retries>();
  return options;
}

std::string fingerprint_of(const fs::FileInfo& info) {
  return std::format("{}-{}", info.size(), info.mtime().time_since_epoch().count());
}

// The folders of tables whose files alone would give wrong rows, each with its last slash.
std::vector<std::string> logged_tables(const std::vector<fs::FileInfo>& all) {
  std::vector<std::string> folders;
  for (const fs::FileInfo& info : all) {
    const std::string& path = info.path();
    const std::size_t log =
        std::min({path.find("/_delta_log/"), path.find("/.hoodie/"),
                  path.contains(".metadata.json") ? path.rfind("/metadata/") : std::string::npos});
    if (log != std::string::npos && !std::ranges::contains(folders, path.substr(0, log + 1)))
      folders.push_back(path.substr(0, log + 1));
  }
  return folders;
}

}  // namespace

const Bucket::Connection& Bucket::connection() const {
  const std::scoped_lock lock(connecting_);
  if (connection_) return *connection_;
  start_s3();
  Connection made{checked(fs::S3FileSystem::Make(options_for(url_))),
                  url_.path.empty() ? url_.host : url_.host + '/' + url_.path};
  // A key that may read `folder/*` may not ask for `folder` itself. The listing will tell.
  const auto asked = made.files->GetFileInfo(made.folder);
  const fs::FileInfo root =
      asked.status().message().contains("ACCESS_DENIED") ? fs::FileInfo() : checked(asked);
  if (root.type() == fs::FileType::NotFound) throw Failure("cannot be found");
  // Some tools mark a folder with an empty object of its name.
  if (root.IsFile() && root.size() > 0) made = {made.files, root.dir_name(), root.base_name()};
  return connection_.emplace(std::move(made));
}

Listing Bucket::list() const {
  const auto& [files, folder, only_file] = connection();
  fs::FileSelector selector;
  selector.base_dir = folder;
  selector.recursive = true;
  const auto all =
      only_file.empty() ? checked(files->GetFileInfo(selector)) : std::vector{info_of(only_file)};
  Listing listing;
  const std::vector<std::string> tables = logged_tables(all);
  for (const std::string& table : tables) {
    const std::string reason =
        "a Delta Lake, Hudi or Iceberg table, which is not read: its files alone would give wrong "
        "rows";
    if (table.size() <= folder.size() + 1) throw Failure("it is " + reason);
    listing.skipped.push_back({valid_utf8(table.substr(folder.size() + 1)), reason});
  }
  for (const fs::FileInfo& info : all | std::views::filter(&fs::FileInfo::IsFile)) {
    const std::string locator = info.path().substr(folder.size() + 1);
    const auto holds_it = [&](const std::string& table) { return info.path().starts_with(table); };
    if (has_part_passed_over(locator) || std::ranges::any_of(tables, holds_it)) continue;
    add_file(listing, {.locator = locator,
                       .fingerprint = fingerprint_of(info),
                       .bytes = static_cast<std::uint64_t>(info.size())});
  }
  return finished(std::move(listing));
}

fs::FileInfo Bucket::info_of(const std::string& file) const {
  return checked(connection().files->GetFileInfo(connection().folder + '/' + file));
}

fs::FileInfo Bucket::stored_info(const std::string& file) const {
  fs::FileInfo info = info_of(file);
  if (!info.IsFile()) throw Failure("cannot be found");
  return info;
}

Input Bucket::input_of(const std::string& file) const {
  const fs::FileInfo info = stored_info(file);
  return Input::of(
      checked(connection().files->OpenInputFile(info)), file,
      std::format("s3 {} {} {}", url_.setting("endpoint"), info.path(), fingerprint_of(info)),
      true);
}

std::string Bucket::fingerprint_of_file(const std::string& file) const {
  return fingerprint_of(stored_info(file));
}

bool Bucket::is_file(const std::string& path) const { return info_of(path).IsFile(); }

void Bucket::shut_down() {
  if (fs::IsS3Initialized()) std::ignore = fs::FinalizeS3();
}

}  // namespace dovetail::catalog
