#include "catalog/gate/sight.h"

#include <boost/algorithm/string/case_conv.hpp>
#include "catalog/model/column_names.h"
#include "catalog/model/failure.h"
#include "catalog/store/derivations.h"
#include "catalog/store/jobs.h"
#include "catalog/store/notes.h"
#include "catalog/store/objects.h"
#include "catalog/store/publications.h"
#include "catalog/store/resources.h"
#include "catalog/store/sources.h"
#include "catalog/values/any_case.h"

namespace dovetail::catalog {
namespace {

using access::AccessDenied;
using access::Level;
using access::ResourceId;
using access::RoleKind;

void require_kind(RoleKind has, RoleKind needed) {
  if (has < needed)
    throw AccessDenied("a role of the kind " + std::string(name_of(needed)) +
                       (needed == RoleKind::administrator ? "" : " or above"));
}

}  // namespace

const Sight::Known& Sight::known(ResourceId id) {
  if (const auto found = known_.find(id); found != known_.end()) return found->second;
  Known fresh{find_card(database, *caller.folders, id)};
  if (fresh.card) fresh.decision = caller.policy.decide(fresh.card->target);
  return known_[id] = std::move(fresh);
}

access::Decision Sight::decide(ResourceId id) { return known(id).decision; }

// How a job went, and how long it took, comes from the data.
bool Sight::sees(const Job& job) {
  const Task& task = job.task;
  const access::Decision of_source = caller.policy.decide_source(task.source);
  if (!task.resource)
    return of_source.level == Level::data ||
           (of_source.level == Level::metadata && of_source.kind == RoleKind::administrator);
  if (task.type == JobType::generate_view && of_source.level == Level::hidden) return false;
  if (has_data(*task.resource)) return true;
  return task.type == JobType::refresh_join && task.user == caller.user && sees(*task.resource);
}

const access::Target& Sight::target(ResourceId id) {
  if (!sees(id)) throw NotFound("resource");
  return known(id).card->target;
}

bool Sight::hides_names(ResourceId id) { return target(id).names_are_data && !has_data(id); }

Resource Sight::resource(ResourceId id) {
  const bool is_object = !target(id).own_rows;
  Resource resource = find_resource(database, id).value();
  if (has_data(id)) return resource;
  resource.is_snapshots = false;
  // An error may count rows or name a line, and a data object fails for what its values are.
  if (is_object) resource.status = ResourceStatus::ok;
  resource.error = resource.status == ResourceStatus::failed
                       ? std::optional<std::string>("it could not be read")
                       : std::nullopt;
  return resource;
}

ResourceView Sight::resource_view(ResourceId id) {
  ResourceView view{resource(id), list_columns(database, id)};
  for (std::size_t position = 0; hides_names(id) && position < view.columns.size(); ++position)
    view.columns[position].name = numbered_column(position);
  for (const access::Target& member : target(id).members) {
    if (sees(member.resource)) view.lineage.push_back(resource(member.resource));
  }
  const EntryDetails details = find_readable(database, id).value().entry.details;
  if (!hides_names(id)) view.declared_keys = details.keys;
  for (const DeclaredColumn& declared : details.columns) {
    if (declared.comment.empty()) continue;
    const std::string name = details.overrides.catalog_name(declared.name).value_or("");
    if (Column* column = declared_column(view.columns, name, details.path.empty()))
      column->source_comment = declared.comment;
  }
  view.level = decide(id).level;
  view.hides_names = hides_names(id);
  view.tags = list_resource_tags(database, id);
  return view;
}

NamedSide Sight::named_side(const JoinSide& side) {
  NamedSide named{target(side.resource).source, known(side.resource).card->name, side.columns,
                  side.resource};
  if (hides_names(side.resource))
    number_names(named.columns, list_columns(database, side.resource));
  return named;
}

Source Sight::source(const std::string& name) {
  std::optional<Source> source = find_source(database, name);
  if (!source || source->removed || caller.policy.decide_source(name).level == Level::hidden)
    throw NotFound("source");
  return *std::move(source);
}

Job Sight::job(JobId id) {
  std::optional<Job> job = find_job(database, id);
  if (!job || !sees(*job)) throw NotFound("job");
  const Task& task = job->task;
  if (task.resource ? !has_data(*task.resource) : !caller.policy.reads_all_of(task.source))
    job->report.reset();
  return *std::move(job);
}

void Sight::require(ResourceId id, RoleKind kind, Level level) {
  target(id);
  require_kind(decide(id).kind, kind);
  if (decide(id).level < level) throw AccessDenied();
}

void Sight::require(RoleKind kind) const { require_kind(caller.policy.kind(), kind); }

void Sight::require_to_run(const Task& task) {
  if (!task.resource) {
    const access::Decision decision = caller.policy.decide_source(source(task.source).name);
    require_kind(decision.kind, RoleKind::analyst);
    if (decision.level != Level::data && decision.kind != RoleKind::administrator)
      throw AccessDenied();
    return;
  }
  const ResourceId id = task.resource.value();
  require(id, RoleKind::analyst,
          task.type == JobType::refresh_join ? Level::metadata : Level::data);
  if (task.type == JobType::profile || task.type == JobType::tag) return;
  const auto object = find_object(database, id);
  if (!object) throw Invalid(resource(id).name + " is not a data object");
  if (task.type == JobType::generate_view) return require_to_create_view(task);
  if (task.type == JobType::export_) return check_not_stale(database, id);
  const JoinGraph& graph = object->definition.graph;
  if (task.details.join >= graph.joins.size())
    throw Invalid("it has " + std::to_string(graph.joins.size()) + " joins, counted from 0");
  const MemberJoin& join = graph.joins[task.details.join];
  for (const MemberKey& side : {join.from, join.to})
    require(graph.member(side.alias).resource, RoleKind::analyst, Level::data);
}

void Sight::require_to_create_view(const Task& task) {
  if (!source(task.source).writable)
    throw Conflict("the source " + task.source + " is not marked writable in dovetail.toml");
  if (!caller.policy.may_write(task.source)) throw AccessDenied("a write grant on " + task.source);
  const std::string name = boost::to_lower_copy(task.details.view);
  for (const Readable& holder : list_readable(database, task.source)) {
    const std::string held = boost::to_lower_copy(holder.entry.name);
    if ((held == name || held.ends_with('.' + name)) && !has_data(holder.id))
      throw Conflict("that name is not free in the target; choose another");
  }
  check_not_stale(database, *task.resource);
}

std::vector<ResourceId> Sight::published_as(std::string_view name) {
  std::vector<ResourceId> holders = catalog::published_as(database, name);
  std::erase_if(holders, [&](ResourceId id) { return !sees(id); });
  return holders;
}

RoleKind Sight::kind_to_change(ResourceId id) const {
  return feeds_valid_table(database, id) ? RoleKind::steward : RoleKind::analyst;
}

}  // namespace dovetail::catalog
