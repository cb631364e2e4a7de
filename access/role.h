#pragma once

#include <optional>
#include <string>
#include <vector>
#include "access/ids.h"

namespace dovetail::access {

// Each may do all that the ones before it may. None gives access to data.
BOOST_DEFINE_FIXED_ENUM_CLASS(RoleKind, std::uint8_t, guest, analyst, steward, administrator)

// What a role shows of a resource whose data is closed to it: nothing, or the metadata.
BOOST_DEFINE_FIXED_ENUM_CLASS(ReadLevel, std::uint8_t, NATIVE, METADATA)

struct Places {
  std::vector<std::string> sources;
  std::vector<std::string> folders;
  std::vector<ResourceId> resources;
};

// Data that is closed to a role's users, whatever their roles grant.
struct Denials {
  Places places;
  std::vector<std::string> tags;
  std::optional<Sensitivity> sensitivity;  // This, and all above it.
};

struct Role {
  std::string name;
  RoleKind kind = RoleKind::guest;
  ReadLevel read_level = ReadLevel::NATIVE;
  std::optional<Places>
      scope;  // Outside it, only the denials count. Without one, everything is in it.
  Places data;
  std::vector<std::string> write;  // The sources where views may be created.
  Denials deny;
  std::vector<std::string> tag_domains;  // Whose tags it may attach and define; empty for all.
  bool valid_only =
      false;  // But for its denials, it counts only through the schema of valid tables.
};

}  // namespace dovetail::access
