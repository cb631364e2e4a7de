#include "joins/objects/assemble.h"

#include <algorithm>
#include <map>
#include "catalog/model/failure.h"
#include "catalog/query/key_rule.h"
#include "catalog/values/name_words.h"
#include "joins/objects/naming.h"
#include "joins/objects/steps.h"

namespace dovetail::joins {
namespace {

using access::ResourceId;
using catalog::Invalid;
using catalog::Member;

constexpr std::size_t longest_alias = 255;
constexpr std::size_t most_key_columns = 16;

// What a table is to the one that points at it: `manager` for `manager_id`.
std::string role_of(const std::string& column) {
  std::vector<std::string> words = catalog::name_words(column);
  if (words.size() > 1 && words.back() == "id") words.pop_back();
  std::string role;
  for (const std::string& word : words) role += (role.empty() ? "" : "_") + word;
  return role.empty() ? "other" : role;
}

class Assembly {
 public:
  Assembly(const Draft& draft, const Describe& describe) : describe_(describe) {
    // Aliases that were asked for go first, so that a made-up one never displaces them.
    reserve(draft.base, draft.base_alias);
    for (const DraftJoin& join : draft.joins) {
      reserve(join.from.resource, join.from.alias);
      reserve(join.to.resource, join.to.alias);
    }
    member_for(draft.base, draft.base_alias);
  }

  void add(const DraftJoin& join) {
    check_keys(join);
    catalog::MemberJoin added{.type = join.type, .matching = join.matching};
    added.from = {member_for(join.from.resource, join.from.alias), join.from.columns};
    added.to = {member_for(join.to.resource, join.to.alias), join.to.columns};
    if (added.from.alias == added.to.alias) {
      if (!join.to.alias.empty()) {
        throw Invalid(added.to.alias + " is joined to itself; give one side another alias");
      }
      added.to.alias = aliases_.claim_like(role_of(join.from.columns.front()));
      graph_.members.push_back({added.to.alias, join.to.resource});
    }
    graph_.joins.push_back(std::move(added));
  }

  catalog::JoinGraph finish() && {
    graph_.members = joining_order(graph_);
    return std::move(graph_);
  }

 private:
  const catalog::ResourceView& view_of(ResourceId id) {
    if (const auto known = views_.find(id); known != views_.end()) return known->second;
    const catalog::ResourceView& view = views_[id] = describe_(id);
    const catalog::Resource& resource = view.resource;
    if (resource.kind == catalog::ResourceKind::derived)
      throw Invalid(resource.name + " is a saved view or an extract; join its inputs instead");
    if (resource.kind == catalog::ResourceKind::data_object) {
      throw Invalid(resource.name + " is a data object; copy it and add joins to the copy");
    }
    if (view.hides_names)
      throw access::AccessDenied("access to the data of " + resource.name +
                                 ", whose first row may be no header");
    if (resource.status != catalog::ResourceStatus::ok) {
      throw catalog::Conflict(resource.name + " is not yet profiled and tagged: it is " +
                              std::string(name_of(resource.status)));
    }
    return view;
  }

  void reserve(ResourceId resource, const std::string& alias) {
    view_of(resource);
    if (alias.empty()) return;
    if (alias.size() > longest_alias ||
        std::ranges::any_of(alias, [](unsigned char c) { return c < ' '; })) {
      throw Invalid("an alias has at most 255 bytes, and no control characters");
    }
    const auto [place, added] = reserved_.try_emplace(alias, resource);
    if (place->second != resource || (added && !aliases_.claim(alias))) {
      throw Invalid("the alias " + alias + " is given to two members");
    }
  }

  std::string member_for(ResourceId resource, std::string alias) {
    const auto known = std::ranges::find_if(graph_.members, [&](const Member& member) {
      return alias.empty() ? member.resource == resource : member.alias == alias;
    });
    if (known != graph_.members.end()) return known->alias;
    if (alias.empty()) {
      const std::string& name = view_of(resource).resource.name;
      alias = name.substr(name.find_last_of('/') + 1);
      const auto asked = reserved_.find(alias);
      if (asked == reserved_.end() || asked->second != resource) alias = aliases_.claim_like(alias);
    }
    return graph_.members.emplace_back(alias, resource).alias;
  }

  const catalog::Column& column_of(const DraftSide& side, std::size_t index) {
    const catalog::ResourceView& view = view_of(side.resource);
    const auto found = std::ranges::find(view.columns, side.columns[index], &catalog::Column::name);
    if (found == view.columns.end()) {
      throw Invalid(view.resource.name + " has no column " + side.columns[index]);
    }
    return *found;
  }

  std::string label_of(const DraftSide& side, const catalog::Column& column) {
    return view_of(side.resource).resource.name + '.' + column.name + " (" +
           std::string(name_of(column.type)) + ')';
  }

  void check_keys(const DraftJoin& join) {
    const std::size_t size = join.from.columns.size();
    if (size != join.to.columns.size()) {
      throw Invalid("the keys of " + view_of(join.from.resource).resource.name + " and " +
                    view_of(join.to.resource).resource.name +
                    " are of unequal length: " + std::to_string(size) + " and " +
                    std::to_string(join.to.columns.size()) + " columns");
    }
    if (size == 0 || size > most_key_columns) throw Invalid("a key has 1 to 16 columns");
    for (std::size_t index = 0; index < size; ++index) {
      const catalog::Column& from = column_of(join.from, index);
      const catalog::Column& to = column_of(join.to, index);
      if (can_match(from.type, to.type)) continue;
      throw Invalid("the types of " + label_of(join.from, from) + " and " + label_of(join.to, to) +
                    " cannot match");
    }
  }

  const Describe& describe_;
  std::map<ResourceId, catalog::ResourceView> views_;
  std::map<std::string, ResourceId> reserved_;
  UniqueNames aliases_;
  catalog::JoinGraph graph_;
};

}  // namespace

catalog::JoinGraph assemble(const Draft& draft, const Describe& describe) {
  if (draft.joins.size() > max_object_joins) throw Invalid("a data object has at most 64 joins");
  Assembly assembly(draft, describe);
  for (const DraftJoin& join : draft.joins) assembly.add(join);
  return std::move(assembly).finish();
}

Draft draft_of(const catalog::JoinGraph& graph) {
  const auto side_of = [&](const catalog::MemberKey& key) {
    return DraftSide{graph.member(key.alias).resource, key.alias, key.columns};
  };
  Draft draft{graph.members.front().resource, graph.members.front().alias};
  for (const catalog::MemberJoin& join : graph.joins)
    draft.joins.push_back({side_of(join.from), side_of(join.to), join.type, join.matching});
  return draft;
}

}  // namespace dovetail::joins
