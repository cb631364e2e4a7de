#pragma once

#include <mutex>
#include "catalog/sources/connector.h"
#include "catalog/sources/input/zip.h"

namespace dovetail::catalog {

// What folders and buckets share: formats, packing, archives and names. A zip archive is listed as
// if it were a folder.
class FileSource : public Connector {
 public:
  [[nodiscard]] std::unique_ptr<Reader> open(const std::string& locator,
                                             const ReadOptions& options) const final;
  [[nodiscard]] bool is_container(const std::string& locator) const final;
  [[nodiscard]] std::vector<Content> contents(const std::string& locator,
                                              const ReadOptions& options) const final;
  [[nodiscard]] std::string read_text(const std::string& locator) const final;
  [[nodiscard]] bool holds_files() const final { return true; }
  [[nodiscard]] std::string fingerprint(const std::string& locator) const final {
    return fingerprint_of_file(stored_file(locator));
  }

  // Hidden files, locks and the markers that jobs leave, by the last part of their path.
  static bool is_passed_over(std::string_view name);
  static bool has_part_passed_over(std::string_view path);

  // Lists the file or its members, or skips it. The entry has all but a format and a name.
  void add_file(Listing& listing, Entry entry) const;

 protected:
  // These take the path of a stored file, and throw Failure.
  [[nodiscard]] virtual Input input_of(const std::string& file) const = 0;
  [[nodiscard]] virtual std::string fingerprint_of_file(const std::string& file) const = 0;
  [[nodiscard]] virtual bool is_file(const std::string& path) const = 0;

  // The stored file that holds a resource.
  [[nodiscard]] std::string stored_file(const std::string& locator) const;

  // Names the entries, and puts all in order.
  static Listing finished(Listing listing);

 private:
  [[nodiscard]] Input content_of(const std::string& locator) const;
  [[nodiscard]] Zip archive(const std::string& file) const;
  [[nodiscard]] std::shared_ptr<Groundwork> groundwork_of(const std::string& version) const;
  void add_members(Listing& listing, const Entry& zip) const;

  // Of the last archive and the last file, by version: their parts are read one after another.
  mutable std::mutex mutex_;
  mutable std::optional<std::pair<std::string, Zip>> archive_;
  mutable std::pair<std::string, std::shared_ptr<Groundwork>> groundwork_;
};

}  // namespace dovetail::catalog
