#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "access/ids.h"
#include "catalog/model/column_type.h"

namespace dovetail::catalog {

// A question about one resource, as people wrote it. docs/exploring.md describes the language.
struct Query {
  std::vector<std::string> columns;  // Empty for all.
  std::string filter;
  std::vector<std::string> group_by;
  std::vector<std::string> measures;
  std::string having;
  std::vector<std::string> order_by;
  bool distinct = false;
  std::uint64_t limit = 0;  // None if 0.

  [[nodiscard]] bool summarizes() const {
    return distinct || !group_by.empty() || !measures.empty() || !having.empty();
  }
  bool operator==(const Query&) const = default;
};

struct SavedFilter {
  enum class Id : std::int64_t {};

  Id id{};
  access::ResourceId resource{};
  std::string name;
  std::string owner;
  bool is_public = false;
  Query query;
};

struct TypedName {
  std::string name;
  ColumnType type = ColumnType::text;

  bool operator==(const TypedName&) const = default;
};

struct DerivationInput {
  access::ResourceId resource{};
  Query selection;
  std::vector<TypedName> basis;  // Its columns when the definition was saved.

  bool operator==(const DerivationInput&) const = default;
};

// A view, an extract, an aggregate table or a union: a query over the rows of all its inputs.
struct Derivation {
  std::vector<DerivationInput> inputs;
  Query query;
  bool is_stored = false;
  std::string watermark;  // A column of the inputs, above which a refresh goes on.

  bool operator==(const Derivation&) const = default;
};

// The rows of a stored derivation, as a Parquet file.
struct Extract {
  std::string folder;
  std::string file;
  std::string fingerprint;
  std::int64_t read_at = 0;  // In seconds since 1970.
  std::vector<std::optional<std::string>>
      marks;  // For each input, the greatest watermark that is in it.
};

// A derivation as it is saved.
struct Derived {
  std::string schema;
  std::string name;
  Derivation definition;
  bool is_valid = false;  // It is in the schema of valid tables.
  std::optional<std::string> owner;
  std::optional<Extract> extract;
};

struct Publication {
  std::string name;
  access::ResourceId resource{};
};

}  // namespace dovetail::catalog
