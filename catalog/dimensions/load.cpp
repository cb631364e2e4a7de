#include "catalog/dimensions/load.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

constexpr std::size_t details = 2;  // The alias and the value, which follow the names.

DimensionMember described(const DimensionColumns& columns, const ValueRow& row) {
  const auto rest = std::span(row).last(details + columns.properties.size());
  DimensionMember member{.alias = rest[0].value_or(""), .value = rest[1]};
  for (const auto [name, value] : std::views::zip(columns.properties, rest.subspan(details))) {
    if (value) member.properties.emplace_back(name, *value);
  }
  return member;
}

// A parent that is nobody's child is at the top, and so is one that is its own.
std::vector<DimensionMember> from_pairs(const DimensionColumns& columns, const ValueRows& rows) {
  std::vector<DimensionMember> members;
  boost::unordered_flat_map<std::string_view, std::size_t> places;
  for (const ValueRow& row : rows) {
    if (row[0].value_or("").empty()) continue;
    if (!places.emplace(*row[0], members.size()).second)
      throw Invalid(columns.child +
                    " has a value in several rows that differ, and so does not name one member");
    DimensionMember& member = members.emplace_back(described(columns, row));
    member.name = *row[0];
    if (row[1] != row[0]) member.parent = row[1].value_or("");
  }
  for (const ValueRow& row : rows) {
    if (!row[1].value_or("").empty() && places.emplace(*row[1], 0).second)
      members.push_back({*row[1]});
  }
  return members;
}

// A name that stands in several places gets its parent's in front.
std::vector<DimensionMember> from_levels(const DimensionColumns& columns, const ValueRows& rows) {
  std::vector<DimensionMember> members(1);  // The first stands for the top.
  std::vector<std::size_t> parents(1);
  std::vector<bool> are_described(1);
  boost::unordered_flat_map<std::pair<std::size_t, std::string_view>, std::size_t> places;
  boost::unordered_flat_map<std::string, std::size_t> uses;
  for (const ValueRow& row : rows) {
    std::size_t place = 0;
    for (const auto& name : row | std::views::take(columns.levels.size())) {
      if (name.value_or("").empty()) continue;
      const auto [found, is_new] = places.try_emplace({place, *name}, members.size());
      if (is_new) {
        members.push_back({*name});
        parents.push_back(place);
        are_described.push_back(false);
        ++uses[*name];
      }
      place = found->second;
    }
    if (place != 0 && are_described[place])
      throw Invalid("rows with the same levels differ in their alias, value or properties");
    are_described[place] = true;
    std::string name = std::move(members[place].name);
    (members[place] = described(columns, row)).name = std::move(name);
  }
  for (auto [member, parent] : std::views::zip(members, parents) | std::views::drop(1)) {
    member.parent = members[parent].name;
    if (parent != 0 && uses[member.name] > 1) member.name = member.parent + '/' + member.name;
  }
  members.erase(members.begin());
  return members;
}

}  // namespace

Query DimensionColumns::query() const {
  if (child.empty() != parent.empty() || child.empty() == levels.empty())
    throw Invalid("give child and parent, or else levels");
  Query query{.distinct = true};
  const auto add = [&](const std::string& column, std::string_view suffix = "") {
    query.columns.push_back(std::format("{}{} as c{}", column.empty() ? "null" : enclosed(column),
                                        suffix, query.columns.size()));
  };
  for (const std::string& column : levels.empty() ? std::vector{child, parent} : levels)
    add(column);
  add(alias);
  add(value, " + 0");
  for (const std::string& column : properties) add(column);
  return query;
}

std::vector<DimensionMember> members_from(const DimensionColumns& columns, const ValueRows& rows) {
  return columns.levels.empty() ? from_pairs(columns, rows) : from_levels(columns, rows);
}

}  // namespace dovetail::catalog
