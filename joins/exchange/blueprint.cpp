#include "joins/exchange/blueprint.h"

#include <map>
#include <ranges>
#include <set>
#include "catalog/gate/refusals.h"
#include "catalog/model/description.h"
#include "catalog/values/any_case.h"
#include "joins/objects/naming.h"

namespace dovetail::joins {
namespace {

using access::ResourceId;
using catalog::Cardinality;
using catalog::ReviewState;
using Link = Blueprint::Link;

Blueprint::Field field_of(const catalog::Column& column) {
  Blueprint::Field field{column.name, column.type, description_of(column)};
  for (const catalog::TagLabel& tag : column.tags) {
    if (tag.state == ReviewState::rejected) continue;
    field.tags.push_back(tag.name);
    field.sensitivity = std::max(field.sensitivity, tag.sensitivity);
  }
  return field;
}

// As the columns spell them, or none if one is not there.
std::vector<std::string> names_among(std::vector<std::string> names,
                                     std::span<const catalog::Column> columns) {
  for (std::string& name : names) {
    const catalog::Column* found = catalog::declared_column(columns, name);
    if (found == nullptr) return {};
    name = found->name;
  }
  return names;
}

// Of several columns together, a profile tells only whether they have enough values for its rows.
bool is_refuted(std::span<const std::string> key, const catalog::Profile& profile) {
  double combinations = 1;
  for (const catalog::ColumnProfile& column : profile.columns) {
    if (!std::ranges::contains(key, column.name)) continue;
    const bool repeats = column.filled > 0 && column.uniqueness == catalog::Uniqueness::repeats;
    if (column.nulls > 0 || (repeats && key.size() == 1)) return true;
    combinations *= static_cast<double>(repeats ? column.distinct.high : profile.rows);
  }
  return combinations < static_cast<double>(profile.rows);
}

void add_findings(Blueprint::Table& table, const catalog::Profile& profile) {
  if (is_refuted(table.key, profile)) table.key.clear();
  table.reading = profile.reading;
  for (auto [field, column] : std::views::zip(table.fields, profile.columns)) {
    field.is_required = column.nulls == 0 && column.filled > 0;
    field.is_unique = column.uniqueness == catalog::Uniqueness::unique && column.filled > 1;
    field.has_placeholders = column.placeholders > 0;
    field.has_notation = std::ranges::contains(profile.reading.notations, column.name,
                                               &catalog::ColumnNotation::column);
  }
}

// In a small table, amounts and remarks are all different by chance.
bool may_identify(const Blueprint::Field& field) {
  return field.type == catalog::ColumnType::integer || field.type == catalog::ColumnType::text;
}

catalog::NamedSide sorted(catalog::NamedSide side) {
  std::ranges::sort(side.columns);
  return side;
}

class Drafter {
 public:
  Drafter(const catalog::Gate& gate, std::string name, std::string description)
      : gate_(gate), result_{std::move(name), std::move(description)} {}

  void add_table(ResourceId id) {
    if (places_.contains(id)) return;
    const auto [view, entry, profile] = gate_.everything_about(id);
    if (view.columns.empty()) return;
    const catalog::Resource& resource = view.resource;
    places_[id] = result_.tables.size();
    Blueprint::Table& table = result_.tables.emplace_back(
        resource, names_.claim_like(resource.name), description_of(resource));
    std::ranges::transform(view.columns, std::back_inserter(table.fields), field_of);
    if (!view.declared_keys.empty()) table.key = names_among(view.declared_keys[0], view.columns);
    if (view.level != access::Level::data) return;
    table.entry = gate_.reveal(entry);
    if (const auto& tagged = gate_.reveal(profile)) add_findings(table, tagged->profile);
  }

  // `join` is null if its figures are closed, or there are none.
  void add_link(const catalog::NamedSide& from, const catalog::NamedSide& to,
                const catalog::Join* join) {
    if (!has(from) || !has(to) || !linked_.insert(std::minmax(sorted(from), sorted(to))).second)
      return;
    Link link{places_[from.id], places_[to.id], from.columns, to.columns};
    if (join != nullptr) {
      const catalog::JoinStats& stats = join->stats;
      if (stats.cardinality == Cardinality::one_many)
        link = {link.to, link.from, to.columns, from.columns};
      link.is_foreign_key = join->kind == catalog::JoinKind::foreign_key ||
                            (stats.known && stats.cardinality != Cardinality::many_many);
      link.is_one_to_one = stats.cardinality == Cardinality::one_one;
      link.holds =
          stats.known && stats.exact &&
          (stats.cardinality == Cardinality::one_many ? stats.overlap.to : stats.overlap.from) == 1;
    }
    result_.links.push_back(std::move(link));
  }

  [[nodiscard]] bool is_empty() const { return result_.tables.empty(); }

  Blueprint finish() && {
    settle_keys();
    return std::move(result_);
  }

 private:
  bool has(const catalog::NamedSide& side) {
    return places_.contains(side.id) &&
           std::ranges::all_of(side.columns, [&](const std::string& name) {
             return std::ranges::contains(result_.tables[places_[side.id]].fields, name,
                                          &Blueprint::Field::name);
           });
  }

  // Where none is declared, the key is the column that others refer to, or else a unique first one.
  void settle_keys() {
    const auto offer = [](Blueprint::Table& table, const Blueprint::Field& field) {
      if (table.key.empty() && field.is_unique && field.is_required) table.key = {field.name};
    };
    for (const Link& link : result_.links) {
      Blueprint::Table& parent = result_.tables[link.to];
      if (link.is_foreign_key && link.to_columns.size() == 1)
        offer(parent,
              *std::ranges::find(parent.fields, link.to_columns[0], &Blueprint::Field::name));
    }
    for (Blueprint::Table& table : result_.tables) {
      if (may_identify(table.fields[0])) offer(table, table.fields[0]);
      for (Blueprint::Field& field : table.fields)
        field.is_unique &= may_identify(field) || table.key == std::vector{field.name};
    }
  }

  const catalog::Gate& gate_;
  Blueprint result_;
  UniqueNames names_;
  std::map<ResourceId, std::size_t> places_;
  std::set<std::pair<catalog::NamedSide, catalog::NamedSide>> linked_;
};

// Repeats in its parent do not turn a declared key round.
catalog::Join as_declared(catalog::Join join) {
  if (join.origin == catalog::JoinOrigin::declared &&
      join.stats.cardinality == Cardinality::one_many)
    join.stats.cardinality = Cardinality::many_one;
  return join;
}

std::optional<catalog::Join> join_of(const catalog::ObjectJoinFacts& facts) {
  if (!facts.measure) return facts.suggestion;
  const catalog::JoinMeasure& measure = *facts.measure;
  return catalog::Join{.kind = catalog::JoinKind::overlap,
                       .stats = {.cardinality = measure.cardinality,
                                 .overlap = {measure.from.overlap.value, measure.to.overlap.value},
                                 .exact = measure.exact}};
}

}  // namespace

Blueprint blueprint_of_source(const catalog::Gate& gate, const std::optional<std::string>& source) {
  const auto is_wanted = [&](const catalog::SourceView& view) {
    return view.source.name == source;
  };
  if (source && std::ranges::none_of(gate.sources(), is_wanted)) throw catalog::NotFound("source");
  Drafter drafter(gate, source.value_or("catalog"), "");
  for (const catalog::Resource& resource : gate.resources({.source = source}).items) {
    const bool is_in_source = resource.kind == catalog::ResourceKind::table ||
                              resource.kind == catalog::ResourceKind::view;
    if (!is_in_source || resource.status == catalog::ResourceStatus::missing) continue;
    try {
      drafter.add_table(resource.id);
    } catch (const catalog::NotFound&) {
      continue;  // It was deleted since it was listed.
    }
  }
  for (const catalog::JoinView& view : gate.joins({}, {}, source).items) {
    const catalog::JoinFacts* facts = gate.peek(view.facts);
    if (facts == nullptr) {
      drafter.add_link(view.sides[0], view.sides[1], nullptr);
    } else if (facts->join.state == ReviewState::accepted ||
               (facts->join.state == ReviewState::suggested &&
                facts->join.kind == catalog::JoinKind::foreign_key)) {
      const catalog::Join join = as_declared(facts->join);
      drafter.add_link(facts->from, facts->to, &join);
    }
  }
  return std::move(drafter).finish();
}

Blueprint blueprint_of_resource(const catalog::Gate& gate, ResourceId id) {
  const catalog::Resource resource = gate.resource(id).resource;
  Drafter drafter(gate, resource.name, resource.description);
  if (resource.kind != catalog::ResourceKind::data_object) {
    drafter.add_table(id);
    if (drafter.is_empty()) throw catalog::Conflict("its columns are not known; profile it first");
    return std::move(drafter).finish();
  }
  const catalog::ObjectView object = gate.objects().show(id);
  for (const catalog::ResourceView& member : object.members) drafter.add_table(member.resource.id);
  for (const catalog::ObjectJoinView& view : object.joins) {
    const catalog::ObjectJoinFacts* facts = gate.peek(view.facts);
    const auto join = facts != nullptr ? join_of(*facts) : std::nullopt;
    drafter.add_link(view.from, view.to, join ? &*join : nullptr);
  }
  return std::move(drafter).finish();
}

}  // namespace dovetail::joins
