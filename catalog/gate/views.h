#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>
#include "access/guarded.h"
#include "access/policy.h"
#include "catalog/model/data_object.h"
#include "catalog/model/history.h"
#include "catalog/model/join.h"
#include "catalog/model/resource.h"
#include "catalog/model/source.h"
#include "catalog/query/table.h"
#include "catalog/sources/connector.h"
#include "catalog/store/joins.h"

namespace dovetail::catalog {

// Asks for the items that follow the one called `after`.
template <class Id>
struct PageRequest {
  std::optional<Id> after;
  std::size_t limit = std::numeric_limits<std::size_t>::max();
};

template <class Item>
struct Page {
  std::vector<Item> items;
  bool more = false;
};

struct SourceView {
  Source source;
  std::vector<Skipped> skipped;
  bool shows_setup = false;  // Its place and its options.
};

struct ResourceView {
  Resource resource;
  std::vector<Column> columns;
  std::vector<Resource> lineage;
  access::Level level = access::Level::data;
  bool hides_names = false;    // Its columns are numbered, since their names may be data.
  std::vector<TagLabel> tags;  // Of the resource itself.
  std::vector<std::vector<std::string>> declared_keys;
};

// A resource in a list.
struct ListedResource : Resource {
  struct Facts {
    std::uint64_t bytes = 0;
    std::optional<std::uint64_t> rows;
    std::vector<std::string> matching_columns;  // That hold the value which was searched for.
  };

  access::Guarded<Facts> facts;
};

// How many of the resources that pass a filter have each source, folder, kind, tag and
// sensitivity, and each path one level below the filter's.
struct Facets {
  std::uint64_t total = 0;
  std::map<std::string, std::map<std::string, std::uint64_t, std::less<>>> counts;
};

struct ProfileView {
  Resource resource;
  access::Guarded<std::optional<TaggedProfile>> profile;  // Empty until it is first read.
};

// From one snapshot.
struct FullView {
  ResourceView view;
  access::Guarded<Entry> entry;  // Where it lies in its source.
  access::Guarded<std::optional<TaggedProfile>> profile;
};

struct NamedSide {
  std::string source;
  std::string resource;
  std::vector<std::string> columns;
  access::ResourceId id{};

  auto operator<=>(const NamedSide&) const = default;
};

// A join with its direction.
struct JoinFacts {
  NamedSide from;
  NamedSide to;
  Join join;
};

struct JoinView {
  JoinId id{};
  std::array<NamedSide, 2> sides;  // In name order, since direction betrays which is unique.
  access::Guarded<JoinFacts> facts;
};

// What is known of a data object's join, read in the direction that it has there.
struct ObjectJoinFacts {
  std::optional<Join> suggestion;
  std::optional<JoinMeasure> measure;
};

struct ObjectJoinView {
  JoinId id{};
  NamedSide from;
  NamedSide to;
  MemberJoin join;
  access::Guarded<ObjectJoinFacts> facts;
};

struct ObjectView {
  ResourceView view;
  DataObject object;
  std::vector<ResourceView> members;  // In the order of the graph.
  std::vector<ObjectJoinView> joins;
  access::Guarded<bool> stale;
};

// All that it takes to run a data object.
struct ObjectInputs {
  ObjectView view;
  access::Guarded<Tables> tables;
};

struct SuggestedTag {
  Resource resource;
  std::string column;
  access::Guarded<ColumnTag> tag;
};

struct Suggestion {
  double urgency = 0;
  std::variant<SuggestedTag, JoinView> subject;
};

}  // namespace dovetail::catalog
