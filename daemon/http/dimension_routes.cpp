#include <algorithm>
#include "catalog/dimensions/edit.h"
#include "catalog/dimensions/load.h"
#include "catalog/dimensions/roll_up.h"
#include "catalog/gate/refusals.h"
#include "catalog/query/language/syntax.h"
#include "daemon/http/asking.h"
#include "daemon/http/routes.h"
#include "daemon/json/documents.h"
#include "daemon/json/shapes.h"

namespace dovetail::daemon {
namespace {

using catalog::Dimension;
using catalog::Tree;

constexpr std::uint64_t most_cells = 20'000'000;
constexpr std::size_t most_edits = 1000;

BOOST_DEFINE_FIXED_ENUM_CLASS(Relation, std::uint8_t, children, ancestors, branch, leaves)

Dimension::Id id_of(const Call& call) { return id_from<Dimension::Id>(call.id, "dimension"); }
Dimension loaded(const Call& call) { return call.gate.dimensions().load(id_of(call)); }

// The catalog keeps no value of a column that is masked.
std::vector<catalog::DimensionMember> members_in(const Call& call, access::ResourceId resource,
                                                 const catalog::DimensionColumns& columns) {
  Asking asking(call, resource, columns.query());
  const catalog::ResourceView view = call.gate.resource(resource);
  for (const catalog::Column& column : view.columns) {
    const bool is_used = std::ranges::any_of(
        asking.inquiry.columns(),
        [&](const catalog::Term& term) { return term.origins.contains({resource, column.name}); });
    const auto is_high = [](const catalog::TagLabel& tag) {
      return tag.sensitivity == access::Sensitivity::high &&
             tag.state != catalog::ReviewState::rejected;
    };
    if (is_used && std::ranges::any_of(column.tags, is_high))
      throw Refusal(column.name + " is highly sensitive, and so is not copied into the catalog");
  }
  return members_from(columns, asking.inquiry.rows(most_cells));
}

Response create(const Call& call) {
  const Body body(call.request.body);
  body.allow_only({"name", "resource", "inherits", "child", "parent", "levels", "alias", "value",
                   "properties"});
  Dimension dimension{.name = friendly_name(body.text("name")),
                      .resource = resource_from(body, "resource"),
                      .inherits = body.flag("inherits", false),
                      .hierarchies = {{std::string(catalog::main_hierarchy)}}};
  if (body.has("child") || body.has("parent") || body.has("levels"))
    dimension.hierarchies[0].members =
        members_in(call, dimension.resource,
                   {body.text("child", ""), body.text("parent", ""), body.texts("levels"),
                    body.text("alias", ""), body.text("value", ""), body.texts("properties")});
  check_hierarchies(dimension);
  call.gate.dimensions().save(dimension);
  return respond_created(dimension);
}

catalog::DimensionEdit edit_from(const Body& body) {
  body.allow_only({"action", "hierarchy", "member", "parent", "alias", "value", "properties"});
  const auto given = [&](std::string_view name) { return body.text_if_given(name); };
  catalog::DimensionEdit edit{choice_from<catalog::EditAction>(body.text("action"), "action"),
                              body.text("hierarchy", std::string(catalog::main_hierarchy)),
                              body.text("member", ""),
                              body.text("parent", ""),
                              given("alias"),
                              given("value")};
  for (const Body& property : body.objects("properties")) {
    property.allow_only({"name", "value"});
    edit.properties.emplace_back(property.text("name"), property.text("value", ""));
  }
  return edit;
}

Response update(const Call& call) {
  Dimension dimension = loaded(call);
  const Body body(call.request.body);
  body.allow_only({"name", "inherits", "edits"});
  dimension.name = friendly_name(body.text("name", dimension.name));
  dimension.inherits = body.flag("inherits", dimension.inherits);
  const std::vector<Body> edits = body.objects("edits");
  if (edits.size() > most_edits) throw Refusal("send up to 1,000 edits at once");
  for (const Body& edit : edits) catalog::apply(dimension, edit_from(edit));
  check_hierarchies(dimension);
  call.gate.dimensions().save(dimension);
  return respond_with(dimension);
}

Response copy(const Call& call) {
  Dimension dimension = loaded(call);
  const Body body(call.request.body);
  body.allow_only({"name"});
  dimension.name = friendly_name(body.text("name"));
  const Dimension::Id original = std::exchange(dimension.id, {});
  call.gate.dimensions().save(dimension, original);
  return respond_created(dimension);
}

// Without a member, those of the top.
std::vector<std::size_t> related(const Tree& tree, std::size_t member, Relation relation) {
  std::vector<std::size_t> found;
  const auto nodes = tree.nodes();
  const bool is_top = member == Tree::none;
  if (relation == Relation::ancestors) {
    for (std::size_t node = member; node != Tree::none && nodes[node].parent != Tree::none;
         node = nodes[node].parent)
      found.push_back(nodes[node].parent);
    return found;
  }
  for (std::size_t node = is_top ? 0 : member; node < (is_top ? nodes.size() : nodes[member].end);
       ++node) {
    if (relation == Relation::children ? nodes[node].parent == member
                                       : relation == Relation::branch || tree.is_leaf(node))
      found.push_back(node);
  }
  return found;
}

catalog::ValueRows amounts_for(const Call& call, const Dimension& dimension, const Tree& tree) {
  const auto measure = call.text("measure");
  if (!measure) return own_values(tree);
  const catalog::Syntax syntax = catalog::parse_expression(*measure, "measure");
  if (!syntax.calls("sum") && !syntax.calls("count"))
    throw Refusal("only a sum or a count adds up along a hierarchy");
  if (!call.text("key")) throw Refusal("key must say which member a row belongs to");
  const auto facts = call.resource_parameter();
  return Asking(call, facts.value_or(dimension.resource),
                {.filter = call.text("filter").value_or(""),
                 .group_by = {*call.text("key")},
                 .measures = {*measure}})
      .inquiry.rows(most_cells);
}

void write_member(JsonWriter& json, const Tree& tree, std::size_t place,
                  const catalog::RollUp& sums) {
  const Tree::Node& node = tree.nodes()[place];
  json.member("name", node.member->name);
  json.member("alias", node.member->alias);
  json.member("parent", node.parent == Tree::none
                            ? std::nullopt
                            : std::optional(tree.nodes()[node.parent].member->name));
  json.member("depth", node.depth);
  json.member("descendants", node.end - place - 1);
  write_cell(json.key("value"), catalog::ColumnType::decimal, node.member->value);
  write_cell(json.key("total"), catalog::ColumnType::decimal, sums.totals[place]);
  json.key("properties").objects(tree.properties(place), [&](const catalog::Property& property) {
    json.member("name", property.name);
    json.member("value", property.value);
    json.member("inherited", !std::ranges::contains(node.member->properties, property.name,
                                                    &catalog::Property::name));
  });
}

Response members(const Call& call) {
  const Dimension dimension = loaded(call);
  const Tree tree(dimension, call.parameter("hierarchy").value_or(catalog::main_hierarchy));
  const std::size_t member = call.parameter("member")
                                 .transform([&](std::string_view name) { return tree.at(name); })
                                 .value_or(Tree::none);
  const std::vector<std::size_t> found =
      related(tree, member, call.choice<Relation>("relation").value_or(Relation::children));
  const catalog::RollUp sums = roll_up(tree, amounts_for(call, dimension, tree));
  const auto [after, limit] = call.page<std::uint64_t>();
  const std::size_t first = std::min(after.value_or(0), found.size());
  const std::size_t end = std::min(first + limit, found.size());
  return respond_object([&](JsonWriter& json) {
    json.key("items").objects(std::span(found).subspan(first, end - first),
                              [&](std::size_t place) { write_member(json, tree, place, sums); });
    json.member("next", end < found.size() ? std::optional(id_text(end)) : std::nullopt);
    write_cell(json.key("unmatched"), catalog::ColumnType::decimal, sums.unmatched);
  });
}

Response suggest(const Call& call) {
  std::vector<catalog::JoinFacts> found;
  const auto joins = call.gate.joins(call.resource());
  for (const catalog::JoinView& view : joins.items) {
    const catalog::JoinFacts* facts = call.gate.peek(view.facts);
    if (facts != nullptr && facts->from.id == facts->to.id && facts->from.columns.size() == 1 &&
        facts->join.kind == catalog::JoinKind::foreign_key &&
        facts->join.state != catalog::ReviewState::rejected)
      found.push_back(*facts);
  }
  return respond_object([&](JsonWriter& json) {
    json.key("items").objects(found, [&](const catalog::JoinFacts& facts) {
      json.member("child", facts.to.columns[0]);
      json.member("parent", facts.from.columns[0]);
    });
    json.member("next", JsonWriter::Raw{"null"});
  });
}

Response list(const Call& call) { return respond_with(call.gate.dimensions().list()); }
Response show(const Call& call) { return respond_with(loaded(call)); }

Response remove(const Call& call) {
  call.gate.dimensions().remove(id_of(call));
  return {.status = Status::no_content};
}

}  // namespace

std::vector<Route> dimension_routes() {
  return {
      {"GET", "/dimensions", "Lists dimensions", list, {.answer = "Dimension[]"}},
      {"POST",
       "/dimensions",
       "Loads a dimension from a resource's columns",
       create,
       {.body = R"({"name": "NAME", "resource": "ID", "levels": ["COLUMN"]})",
        .reads_rows = true,
        .answer = "Dimension"}},
      {"GET", "/dimensions/{id}", "Shows a dimension", show, {.answer = "Dimension"}},
      {"PATCH",
       "/dimensions/{id}",
       "Changes a dimension and its members",
       update,
       {.body = R"({"edits": [{"action": "add", "member": "NAME"}]})", .answer = "Dimension"}},
      {"DELETE", "/dimensions/{id}", "Deletes a dimension", remove},
      {"POST",
       "/dimensions/{id}/copy",
       "Copies a dimension",
       copy,
       {.body = R"({"name": "NAME"})", .answer = "Dimension"}},
      {"GET",
       "/dimensions/{id}/members",
       "Lists members, with a measure rolled up",
       members,
       {.query = "hierarchy=main&member=NAME&relation=leaves&resource=ID&key=COLUMN&measure=count(*"
                 ")&filter=true",
        .is_list = true,
        .reads_rows = true,
        .answer = "DimensionMembers"}},
      {"GET",
       "/resources/{id}/hierarchies",
       "Suggests the columns of dimensions",
       suggest,
       {.answer = "SuggestedHierarchy[]"}},
  };
}

}  // namespace dovetail::daemon
