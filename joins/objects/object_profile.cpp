#include "joins/objects/object_profile.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <format>
#include "catalog/sources/databases/server.h"
#include "joins/objects/measure.h"
#include "joins/objects/steps.h"
#include "profiler/statistics/archive.h"
#include "profiler/statistics/push_down.h"

namespace dovetail::joins {
namespace {

using std::to_string;

std::vector<std::string> warnings_about(const Joined& object,
                                        std::span<const catalog::JoinMeasure> measures) {
  std::vector<std::string> warnings;
  const std::string& base = object.graph.members.front().alias;
  if (object.table(base).tagged.profile.rows == 0)
    warnings.push_back("the result is empty, since " + base + " has no rows");
  for (const Step& step : steps_of(object.graph)) {
    const std::string join =
        label_of(object.graph.joins[step.joins.front()]) +
        (step.joins.size() > 1 ? ", with the joins that close a cycle there," : "");
    const catalog::JoinEffect& effect = measures[step.joins.front()].effect.value();
    if (effect.rows_after == 0 && effect.rows_before > 0) {
      warnings.push_back("the result is empty: " + join + " matches none of the " +
                         to_string(effect.rows_before) + " rows");
    } else if (effect.base_rows_dropped > 0) {
      warnings.push_back(std::format("{} drops {} of the rows of {}; a left join would keep them",
                                     join, effect.base_rows_dropped, base));
    }
    if (effect.multiplies) {
      warnings.push_back(join + " multiplies rows, from " + to_string(effect.rows_before) + " to " +
                         to_string(effect.rows_after) +
                         ", so sums of the members before it count rows twice");
    }
  }
  for (const auto& [id, table] : object.tables) {
    if (const auto warning = table.warning(table.entry.name)) warnings.push_back(*warning);
  }
  return warnings;
}

}  // namespace

bool can_grow_by(const catalog::JoinGraph& graph, access::ResourceId member) {
  if (std::ranges::count(graph.members, member, &catalog::Member::resource) != 1) return false;
  // A new match on the far side of a left join takes the place of a row that had none.
  return graph.members.front().resource == member ||
         !std::ranges::contains(graph.joins, catalog::JoinType::left, &catalog::MemberJoin::type);
}

ProfiledObject profile_object(const Joined& object, catalog::Engine& engine,
                              const profiler::PassOptions& options, const Growth& growth) {
  catalog::Session session = engine.open(object.tables, options.stop);
  ProfiledObject result{.measures = measure_joins(object, session)};
  const auto steps = steps_of(object.graph);
  const std::uint64_t rows =
      steps.empty() ? object.tables.begin()->second.tagged.profile.rows
                    : result.measures[steps.back().joins.front()].effect.value().rows_after;
  if (growth.member && session.server() != nullptr) throw profiler::UnfitState();
  if (growth.member) {
    // Such a column would hide the engine's own.
    const auto& own = object.tables.at(*growth.member).tagged.profile.columns;
    if (std::ranges::any_of(
            own, [](const auto& column) { return boost::iequals(column.name, "file_row_number"); }))
      throw profiler::UnfitState();
    catalog::Tables only_new = object.tables;
    only_new.at(*growth.member).skipped_rows = growth.known_rows;
    session = engine.open(only_new, options.stop);
  }
  const auto columns = object.columns();
  const catalog::Plan plan = object.plan(columns, catalog::Session::name_of);
  if (const catalog::Server* server = session.server();
      server != nullptr && server->pushes_down()) {
    std::vector<catalog::DeclaredColumn> declared;
    declared.reserve(columns.size());
    for (const catalog::ObjectColumn& column : columns)
      declared.push_back({column.name, column.type});
    result.profiled =
        profiler::profile_in_database(*server, session.sql_of(plan), declared, options);
  } else {
    result.profiled = profiler::profile(*session.query(plan, rows), options, growth.state);
  }
  if (growth.member && result.profiled.profile.rows != rows) throw profiler::UnfitState();
  // A file that is read in place may have changed under the queries.
  for (const auto& [id, table] : object.tables) table.check_unchanged();

  catalog::Profile& profile = result.profiled.profile;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    // The engine holds JSON as text, and very long integers as decimals.
    profile.columns[index].type = columns[index].type;
  }
  profile.reading.warnings = warnings_about(object, result.measures);
  return result;
}

}  // namespace dovetail::joins
