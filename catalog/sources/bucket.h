#pragma once

#include <arrow/filesystem/type_fwd.h>
#include "catalog/sources/file_source.h"
#include "catalog/sources/url.h"

namespace dovetail::catalog {

// The objects below a prefix of an S3 bucket, or one object. It never asks a metadata service for
// credentials.
class Bucket final : public FileSource {
 public:
  explicit Bucket(const std::string& location) : url_(location) {}

  [[nodiscard]] Listing list() const override;

  // The SDK must be ended before the program is, and after the last bucket is gone.
  static void shut_down();

 protected:
  [[nodiscard]] Input input_of(const std::string& file) const override;
  [[nodiscard]] std::string fingerprint_of_file(const std::string& file) const override;
  [[nodiscard]] bool is_file(const std::string& path) const override;

 private:
  struct Connection {
    std::shared_ptr<arrow::fs::FileSystem> files;
    std::string folder;  // Locators start here.
    std::string only_file;
  };

  [[nodiscard]] const Connection& connection() const;
  [[nodiscard]] arrow::fs::FileInfo info_of(const std::string& file) const;
  // Throws Failure unless it is a file.
  [[nodiscard]] arrow::fs::FileInfo stored_info(const std::string& file) const;

  Url url_;
  mutable std::mutex connecting_;
  mutable std::optional<Connection> connection_;
};

}  // namespace dovetail::catalog
