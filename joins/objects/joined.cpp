#include "joins/objects/joined.h"

#include <boost/algorithm/string/join.hpp>
#include "catalog/model/failure.h"
#include "catalog/query/key_rule.h"
#include "catalog/sources/databases/server.h"
#include "joins/objects/naming.h"
#include "joins/objects/steps.h"

namespace dovetail::joins {

using catalog::Expression;
using catalog::Plan;

const catalog::Table& Joined::table(std::string_view alias) const {
  return tables.at(graph.member(alias).resource);
}

std::vector<catalog::ObjectColumn> Joined::columns() const {
  return object_columns(graph, [this](access::ResourceId id) {
    std::vector<catalog::Column> columns;
    for (const auto& column : tables.at(id).tagged.profile.columns)
      columns.push_back({column.name, column.type});
    return columns;
  });
}

JoinKeys Joined::keys(const catalog::MemberJoin& join) const {
  JoinKeys keys;
  for (std::size_t index = 0; index < join.from.columns.size(); ++index) {
    const auto& from = table(join.from.alias).column(join.from.columns[index]);
    const auto& to = table(join.to.alias).column(join.to.columns[index]);
    if (!can_match(from.type, to.type)) {
      throw catalog::Conflict("the types of " + join.from.alias + '.' + from.name + " and " +
                              join.to.alias + '.' + to.name + " no longer match");
    }
    auto pair = comparable_keys(join.from.alias, from, join.to.alias, to, join.matching);
    keys.from.push_back(std::move(pair.first));
    keys.to.push_back(std::move(pair.second));
  }
  return keys;
}

Plan Joined::plan(std::span<const catalog::ObjectColumn> fields,
                  const NameTable& name_table) const {
  const auto relation_of = [&](const catalog::Member& each) {
    return catalog::Relation{name_table(each.resource), each.alias};
  };
  Plan plan{.from = relation_of(graph.members.front())};
  for (const Step& step : steps_of(graph)) {
    JoinKeys all;
    for (const std::size_t join : step.joins) all.append(keys(graph.joins[join]));
    const bool left = graph.joins[step.joins.front()].type == catalog::JoinType::left;
    plan.joins.push_back({left ? Plan::Keep::left : Plan::Keep::matches,
                          relation_of(graph.members[step.member]), all.condition()});
  }
  for (const catalog::ObjectColumn& field : fields) {
    plan.fields.push_back({field.name, Expression::column(field.alias, field.column)});
  }
  return plan;
}

Plan Joined::plan_in_database(std::span<const catalog::ObjectColumn> fields) const {
  const auto in_database = [&](const catalog::TableName& /*name*/, const std::string& alias) {
    return catalog::Server::relation_of(table(alias).entry, alias);
  };
  return plan(fields, [](access::ResourceId /*id*/) { return catalog::TableName(); })
      .with_tables(in_database);
}

std::string label_of(const catalog::MemberJoin& join) {
  const auto label = [](const catalog::MemberKey& key) {
    const std::string columns = boost::join(key.columns, ", ");
    return key.alias + '.' + (key.columns.size() > 1 ? '(' + columns + ')' : columns);
  };
  return "the join of " + label(join.from) + " to " + label(join.to);
}

void JoinKeys::append(const JoinKeys& more) {
  from.append_range(more.from);
  to.append_range(more.to);
}

Expression JoinKeys::condition() const {
  Expression all{Expression::Operation::all};
  for (std::size_t index = 0; index < from.size(); ++index) {
    all.arguments.push_back({Expression::Operation::equal, {from[index], to[index]}});
  }
  return all;
}

std::vector<catalog::ObjectColumn> object_columns(const catalog::JoinGraph& graph,
                                                  const ListColumns& list_columns) {
  std::vector<catalog::ObjectColumn> columns;
  for (const catalog::Member& member : graph.members) {
    for (const catalog::Column& column : list_columns(member.resource))
      columns.push_back({"", member.alias, column.name, column.type});
  }
  name_object_columns(columns);
  return columns;
}

}  // namespace dovetail::joins
