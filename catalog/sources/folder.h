#pragma once

#include <filesystem>
#include "catalog/sources/file_source.h"

namespace dovetail::catalog {

// The files below a folder, or one file. Nothing outside the root is read, whatever links point
// there.
class Folder final : public FileSource {
 public:
  explicit Folder(std::filesystem::path location) : location_(std::move(location)) {}

  [[nodiscard]] Listing list() const override;
  [[nodiscard]] bool allows(const NativeIdentity& identity,
                            const std::string& locator) const override;
  [[nodiscard]] std::optional<std::string> file(const std::string& locator) const override;

 protected:
  [[nodiscard]] Input input_of(const std::string& file) const override;
  [[nodiscard]] std::string fingerprint_of_file(const std::string& file) const override;
  [[nodiscard]] bool is_file(const std::string& path) const override;

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& file) const;

  std::filesystem::path location_;
};

}  // namespace dovetail::catalog
