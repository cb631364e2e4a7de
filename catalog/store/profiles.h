#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "catalog/model/history.h"
#include "catalog/model/key_sketch.h"
#include "catalog/model/resource.h"
#include "catalog/store/database.h"

namespace dovetail::catalog {

// A profile as the store takes it. Making one is the slow part of saving, and needs no database.
struct ProfileRecord {
  struct Column {
    std::string name;
    ColumnType type = ColumnType::text;
    std::vector<ColumnTag> tags;
    std::string outline;
    std::string sketch;
  };

  std::uint64_t rows = 0;
  bool header_in_doubt = false;
  std::string profile;
  std::vector<Column> columns;
  std::size_t bytes = 0;  // About how much memory it takes.
  Summary summary;
};

// `sketches` run parallel to the columns.
ProfileRecord make_record(TaggedProfile tagged, std::vector<KeySketch> sketches);

// Replaces the resource's profile, columns, sketches and suggested tags. `fingerprint` is the one
// that was listed before the read began.
void save_profile(Database& database, access::ResourceId id, std::string_view fingerprint,
                  ProfileRecord record);

// The resource could not be read. It keeps its last profile.
void save_failure(Database& database, access::ResourceId id, std::string_view error);

std::optional<TaggedProfile> find_profile(Database& database, access::ResourceId id);

// Shows each column's sketch in order, with an outline of its profile: the counts, extremes and
// lengths, and none of the lists. Returns the number of rows.
std::uint64_t visit_sketches(Database& database, access::ResourceId id,
                             const std::function<void(const ColumnProfile&, KeySketch)>& visit);

// Masks what is stored of the columns that have come to have a tag of high sensitivity.
void mask_sensitive_columns(Database& database, access::ResourceId id);

}  // namespace dovetail::catalog
