#pragma once

#include <boost/describe/enum.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace dovetail::access {

// Names a resource for as long as the catalog knows it.
enum class ResourceId : std::int64_t {};

BOOST_DEFINE_FIXED_ENUM_CLASS(Sensitivity, std::uint8_t, none, low, medium, high)

// A resource, with what rules need to know of it.
struct Target {
  struct File {
    std::string locator;
    std::vector<std::string> folders;
    ResourceId alone{};  // The id that it has outside a collection.
  };

  ResourceId resource{};
  std::string source;
  std::string locator;
  std::vector<std::string> folders;  // All that it is in.
  std::vector<std::string> tags;     // Of it and its columns, less the rejected ones.
  Sensitivity sensitivity = Sensitivity::none;
  bool tagged = true;           // False until it has been read once.
  bool names_are_data = false;  // What was taken for its header may be a row.
  bool own_rows = true;         // False for a data object, which holds only what its members do.
  bool is_valid = false;        // It is in the schema of valid tables.
  std::vector<File> files;      // Of a collection.
  std::vector<Target> members;  // All that it is derived from, directly or not.
};

}  // namespace dovetail::access
