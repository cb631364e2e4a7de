#include "joins/export/fields.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <map>
#include "catalog/model/failure.h"
#include "joins/objects/joined.h"
#include "joins/objects/naming.h"

namespace dovetail::joins {
namespace {

using catalog::Invalid;

constexpr std::size_t longest_field_name = 255;

// The most sensitive tag says the most about a column.
std::string tag_of(const catalog::Column& column) {
  const catalog::TagLabel* best = nullptr;
  for (const catalog::TagLabel& tag : column.tags) {
    if (tag.state == catalog::ReviewState::rejected) continue;
    if (best == nullptr || tag.sensitivity > best->sensitivity) best = &tag;
  }
  return best != nullptr ? best->name : "";
}

struct Candidate {
  catalog::ObjectColumn column;
  std::string tag;
};

std::vector<Candidate> candidates_of(const catalog::JoinGraph& graph,
                                     const ListColumns& list_columns) {
  std::vector<Candidate> candidates;
  for (catalog::ObjectColumn& column : object_columns(graph, list_columns))
    candidates.push_back({std::move(column)});
  auto next = candidates.begin();
  for (const catalog::Member& member : graph.members) {
    for (const catalog::Column& column : list_columns(member.resource))
      next++->tag = tag_of(column);
  }
  return candidates;
}

void claim_given_name(const std::string& name, UniqueNames& names) {
  if (name.size() > longest_field_name ||
      std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    throw Invalid("a field's name has at most 255 bytes, and no control characters");
  }
  if (!names.claim(name)) throw Invalid("two fields are called " + name);
}

}  // namespace

std::vector<ViewField> view_fields(const catalog::ObjectDefinition& definition,
                                   const ListColumns& list_columns) {
  const std::vector<Candidate> candidates = candidates_of(definition.graph, list_columns);
  std::map<std::string_view, const Candidate*> by_name;
  std::vector<catalog::FieldChoice> choices = definition.fields;
  for (const Candidate& candidate : candidates) {
    by_name[candidate.column.name] = &candidate;
    if (definition.fields.empty()) choices.push_back({candidate.column.name});
  }

  // Names that were given come first, then those that need no change, then tags.
  UniqueNames names;
  for (const catalog::FieldChoice& choice : choices) {
    if (!by_name.contains(choice.column))
      throw Invalid("the data object has no column " + choice.column);
    if (!choice.name.empty()) claim_given_name(choice.name, names);
  }
  for (catalog::FieldChoice& choice : choices) {
    const std::string& tag = by_name[choice.column]->tag;
    const std::string& wanted = tag.empty() ? choice.column : tag;
    if (choice.name.empty() && boost::iequals(wanted, choice.column) && names.claim(wanted))
      choice.name = wanted;
  }
  std::vector<ViewField> fields;
  for (const catalog::FieldChoice& choice : choices) {
    const auto& [column, tag] = *by_name[choice.column];
    std::string& name = fields.emplace_back(choice.column, column).field.name = choice.name;
    if (name.empty())
      name = !tag.empty() && names.claim(tag) ? tag : names.claim_like(choice.column);
  }
  return fields;
}

std::vector<ViewField> view_fields(const catalog::ObjectView& view,
                                   std::span<const std::string> wanted) {
  const auto columns = [&](access::ResourceId id) {
    return std::ranges::find(view.members, id,
                             [](const auto& member) { return member.resource.id; })
        ->columns;
  };
  return chosen_fields(view.object.definition, columns, wanted);
}

std::vector<ViewField> chosen_fields(catalog::ObjectDefinition definition,
                                     const ListColumns& list_columns,
                                     std::span<const std::string> wanted) {
  std::vector<ViewField> fields = view_fields(definition, list_columns);
  if (wanted.empty()) return fields;
  definition.fields.clear();
  for (const std::string& name : wanted) {
    const auto field =
        std::ranges::find(fields, name, [](const ViewField& each) { return each.field.name; });
    definition.fields.push_back({field != fields.end() ? field->object_column : name, name});
  }
  return view_fields(definition, list_columns);
}

std::vector<catalog::ObjectColumn> columns_of(std::span<const ViewField> fields) {
  std::vector<catalog::ObjectColumn> columns;
  columns.reserve(fields.size());
  for (const ViewField& field : fields) columns.push_back(field.field);
  return columns;
}

}  // namespace dovetail::joins
