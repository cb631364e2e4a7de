#pragma once

#include <string>
#include <string_view>
#include "catalog/sources/connector.h"

namespace dovetail::catalog {

// The tables and views of a DuckDB database. A locator is a qualified name, quoted for SQL. All
// share the fingerprint of the file.
class DuckDbFile final : public Connector {
 public:
  static constexpr std::string_view format = "duckdb";
  // Holds what our views need and cannot read in place. It is not listed.
  static constexpr std::string_view copies_schema = "dovetail_copies";

  static bool is_named_like_one(const std::string& path);
  static Entry entry_for(const std::string& schema, const std::string& name, bool is_view);

  explicit DuckDbFile(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] Listing list() const override;
  [[nodiscard]] std::unique_ptr<Reader> open(const std::string& locator,
                                             const ReadOptions& options) const override;
  [[nodiscard]] std::string fingerprint(const std::string& locator) const override;
  [[nodiscard]] bool allows(const NativeIdentity& identity,
                            const std::string& locator) const override;

 private:
  std::string path_;
};

}  // namespace dovetail::catalog
