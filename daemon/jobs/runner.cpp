#include "daemon/jobs/runner.h"

#include <algorithm>
#include <boost/scope/scope_fail.hpp>
#include <fstream>
#include <ranges>
#include "catalog/gate/gate.h"
#include "catalog/model/failure.h"
#include "catalog/store/derivations.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/forgetting.h"
#include "catalog/store/history.h"
#include "catalog/store/joins.h"
#include "catalog/store/lineage.h"
#include "catalog/store/objects.h"
#include "catalog/store/recipes.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"
#include "catalog/store/users.h"
#include "daemon/jobs/attempt.h"
#include "daemon/jobs/checks.h"
#include "daemon/jobs/derive.h"
#include "daemon/jobs/increments.h"
#include "joins/export/create_view.h"
#include "joins/export/csv.h"
#include "joins/export/fields.h"
#include "joins/objects/measure.h"
#include "joins/objects/object_profile.h"

namespace dovetail::daemon {
namespace {

using access::ResourceId;
using catalog::Conflict;
using catalog::Database;
using catalog::Failure;
using catalog::JobType;
using catalog::JoinGraph;
using catalog::Task;

void check_outcome(Database& database, const Task& task, bool may_pass) {
  const catalog::Source source = find_source(database, task.source).value();
  if (source.error) throw catalog::Passing(*source.error);
  if (!task.resource) return;
  const catalog::Resource resource = find_resource(database, *task.resource).value();
  if (resource.error && may_pass) throw catalog::Passing(*resource.error);
  if (resource.error) throw Failure(*resource.error);
  if (resource.status == catalog::ResourceStatus::missing) throw Failure("it is missing");
}

// People may change or delete a data object while a job works on it.
void check_unchanged(Database& database, ResourceId id, const JoinGraph& graph) {
  const auto object = find_object(database, id);
  if (!object || object->definition.graph != graph)
    throw Conflict("its joins were changed while the job ran");
}

void save_profiled(Database& database, ResourceId id, const joins::Joined& object,
                   catalog::ProfileRecord record, std::span<const catalog::JoinMeasure> measures) {
  save_lineage(database, id, object.graph, object.columns());
  save_profile(database, id, fingerprint_of(object.graph), std::move(record));
  catalog::derive_tags(database, std::span(&id, 1));
  delete_measures(database, id);
  for (std::size_t join = 0; join < measures.size(); ++join)
    save_measure(database, id, object.graph, join, measures[join]);
}

// The rules may have changed while the job waited.
void check_still_allowed(catalog::Store& store, const Task& task) {
  if (!task.user) return;
  const auto gate = catalog::Gate::for_user(store, *task.user);
  const auto refuse = [] { throw Failure("the user who asked for it may no longer run it"); };
  try {
    gate ? gate->check_may_run(task) : refuse();
  } catch (const access::AccessDenied&) {
    refuse();
  } catch (const catalog::NotFound&) {
    refuse();
  }
}

std::string fingerprint_of_content(const JoinGraph& graph, const catalog::Tables& tables) {
  std::string all = fingerprint_of(graph);
  for (const auto& [id, table] : tables) all += ' ' + table.entry.fingerprint;
  return all;
}

std::string identity_for(Database& database, const Task& task) {
  return task.user.and_then([&](const std::string& name) { return find_user(database, name); })
      .value_or(catalog::User())
      .native_identity;
}

std::vector<ResourceId> members_of(const JoinGraph& graph) {
  return std::ranges::to<std::vector>(graph.members |
                                      std::views::transform(&catalog::Member::resource));
}

}  // namespace

Runner::Runner(Workshop& workshop, const std::stop_token& stop)
    : workshop_(workshop),
      store_(workshop.store),
      engine_(workshop.engine),
      stop_(stop),
      pipeline_(store_, {.threads = engine_.limits().threads,
                         .stop = stop,
                         .limits = engine_.limits(),
                         .scratch = &workshop.scratch,
                         .most_versions = workshop.settings.history}) {}

std::optional<ResourceId> Runner::run(const Task& task, catalog::JobId job) {
  check_still_allowed(store_, task);
  const auto object = store_.read([&](Database& database) {
    return task.resource.and_then([&](ResourceId id) { return find_object(database, id); });
  });
  if (task.type == JobType::infer_joins) {
    infer_joins(task);
  } else if (task.resource && store_.read([&](Database& database) {
               return find_derivation(database, *task.resource);
             })) {
    catch_up(
        store_.read([&](Database& database) { return find_lineage(database, *task.resource); }));
    derive(workshop_, task,
           {engine_.limits().threads, stop_,
            [&](std::uint64_t /*bytes*/, std::uint64_t rows) { progress().rows_read += rows; },
            engine_.limits().time});
  } else if (!object) {
    read(task);
  } else if (task.type == JobType::generate_view) {
    return generate_view(task, object->definition);
  } else if (task.type == JobType::export_) {
    export_rows(task, object->definition, job);
  } else if (task.type == JobType::refresh_join) {
    refresh_join(task, object->definition.graph);
  } else {
    profile_object(task, object->definition.graph);
  }
  return std::nullopt;
}

void Runner::read(const Task& task) {
  pipeline_.run({&task, 1});
  check_changes(workshop_, stop_);
  store_.read(
      [&](Database& database) { check_outcome(database, task, pipeline_.met_passing_fault()); });
  if (!task.resource) check_feeds(store_, task.source);
}

void Runner::infer_joins(const Task& task) {
  store_.write([&](Database& database) {
    for (const catalog::Readable& resource : list_readable(database, task.source))
      mark_awaiting_joins(database, resource.id);
  });
  pipeline_.infer_joins();
}

void Runner::export_rows(const Task& task, const catalog::ObjectDefinition& definition,
                         catalog::JobId job) {
  catalog::Tables tables;
  std::vector<catalog::ObjectColumn> fields;
  store_.read([&](Database& database) {
    check_not_stale(database, *task.resource);
    tables = load_members(database, definition.graph, identity_for(database, task));
    fields = columns_of(joins::chosen_fields(
        definition, [&](ResourceId id) { return list_columns(database, id); },
        task.details.fields));
  });
  progress().stage = Progress::Stage::querying;
  const std::filesystem::path file = workshop_.scratch.export_file(job);
  const boost::scope::scope_fail remove_file([&] { std::remove(file.c_str()); });
  std::ofstream out(file, std::ios::binary);
  const auto rows =
      engine_.open(tables, stop_)
          .query(joins::Joined{definition.graph, tables}.plan(fields, catalog::Session::name_of));
  joins::write_rows_csv(*rows, [&](std::string_view piece) {
    if (!(out << piece << std::flush))
      throw Failure("the export cannot be written: " + std::generic_category().message(errno));
    progress().bytes_done += piece.size();
    if (progress().bytes_done > engine_.limits().spill_bytes)
      throw Failure("the export is larger than spill_mib; download it directly");
  });
  store_.read(
      [&](Database& database) { check_unchanged(database, *task.resource, definition.graph); });
}

// Profiles the members that have changed since they were last crawled.
void Runner::catch_up(const std::vector<ResourceId>& members) {
  std::vector<Task> tasks;
  store_.read([&](Database& database) {
    for (const ResourceId member : members)
      tasks.push_back({JobType::profile, find_readable(database, member).value().source, member});
  });
  pipeline_.run(tasks);
  check_changes(workshop_, stop_);
  progress().stage = Progress::Stage::querying;
}

void Runner::profile_object(const Task& task, const JoinGraph& graph) {
  const ResourceId id = *task.resource;
  catch_up(members_of(graph));
  const auto stored = store_.read([&](Database& database) { return find_readable(database, id); });
  if (task.incremental && stored && stored->current) return;
  const auto error = attempt([&] {
    const catalog::Tables tables =
        store_.read([&](Database& database) { return load_members(database, graph); });
    const unsigned threads = engine_.limits().threads;
    Checkpoint checkpoint =
        (task.incremental ? workshop_.scratch.load(id) : std::nullopt).value_or(Checkpoint());
    const auto on_progress = [&](std::uint64_t /*bytes*/, std::uint64_t rows) {
      progress().rows_read += rows;
    };
    joins::ProfiledObject result = profile_grown_object(
        {graph, tables}, engine_, {threads, stop_, on_progress, engine_.limits().time}, checkpoint);
    workshop_.scratch.save(id, std::move(checkpoint));
    catalog::ProfileRecord record = tag_and_record(std::move(result.profiled), threads, store_, id);
    store_.write([&](Database& database) {
      check_unchanged(database, id, graph);
      add_version(database, id, fingerprint_of_content(graph, tables), record.summary,
                  workshop_.settings.history);
      save_profiled(database, id, {graph, tables}, std::move(record), result.measures);
    });
  });
  if (!error) return;
  store_.write([&](Database& database) {
    check_unchanged(database, id, graph);
    save_failure(database, id, *error);
  });
  throw Failure(*error);
}

void Runner::refresh_join(const Task& task, const JoinGraph& graph) {
  if (task.details.join >= graph.joins.size()) throw Conflict("the join has gone");
  const catalog::MemberJoin& join = graph.joins[task.details.join];
  const JoinGraph pair{{graph.member(join.from.alias), graph.member(join.to.alias)}, {join}};
  catch_up(members_of(pair));
  const catalog::Tables tables = store_.read([&](Database& database) {
    return load_members(database, pair, identity_for(database, task));
  });
  catalog::Session session = engine_.open(tables, stop_);
  const catalog::JoinMeasure measure = joins::estimate_join({pair, tables}, 0, session);
  store_.write([&](Database& database) {
    check_unchanged(database, *task.resource, graph);
    save_measure(database, *task.resource, pair, 0, measure);
  });
}

ResourceId Runner::generate_view(const Task& task, const catalog::ObjectDefinition& definition) {
  const catalog::Source target =
      store_.read([&](Database& database) { return find_source(database, task.source).value(); });
  if (!target.writable) throw Conflict("the source is no longer writable");
  catalog::Entry entry = joins::view_entry(task.details.view, target.location);
  const ResourceId view = catalog::id_of_entry(target.name, entry.locator);
  joins::ViewRequest request{task.details.view, target.location};
  catalog::Tables tables;
  std::vector<catalog::ObjectColumn> fields;
  store_.read([&](Database& database) {
    check_unchanged(database, *task.resource, definition.graph);
    check_not_stale(database, *task.resource);
    if (std::ranges::contains(find_lineage(database, *task.resource), view))
      throw Conflict("a view cannot be made from itself");
    request.identity = identity_for(database, task);
    request.is_ours =
        !find_lineage(database, view).empty() &&
        find_resource(database, view).value().status != catalog::ResourceStatus::missing;
    tables = load_members(database, definition.graph, request.identity);
    fields = columns_of(
        joins::view_fields(definition, [&](ResourceId id) { return list_columns(database, id); }));
  });

  const auto connector = catalog::connect(target.location);
  const std::string before = connector->fingerprint(entry.locator);
  const auto files =
      joins::create_view({definition.graph, tables}, fields, request, engine_, stop_);
  entry.fingerprint = connector->fingerprint(entry.locator);
  store_.write([&](Database& database) {
    carry_fingerprint(database, target.name, before, entry.fingerprint);
    save_entry(database, target.name, entry);
    save_lineage(database, view, definition.graph, fields);
    save_view_files(database, view, files);
    forget_past(database, view);
    outdate_derived(database, view);
  });
  read({JobType::profile, target.name, view});
  return view;
}

}  // namespace dovetail::daemon
