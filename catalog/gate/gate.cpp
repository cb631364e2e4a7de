#include "catalog/gate/gate.h"

#include <algorithm>
#include <set>
#include "catalog/gate/browse.h"
#include "catalog/gate/browse_joins.h"
#include "catalog/gate/resolve.h"
#include "catalog/model/failure.h"
#include "catalog/store/column_tags.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/jobs.h"
#include "catalog/store/notes.h"
#include "catalog/store/profiles.h"
#include "catalog/store/resources.h"
#include "catalog/store/sources.h"
#include "catalog/store/tokens.h"

namespace dovetail::catalog {
namespace {

using access::Level;
using access::ResourceId;
using access::RoleKind;

// The files that were passed over, and the folders that could not be listed, may be hidden ones.
SourceView view_of(Sight& sight, const Source& source) {
  const access::Policy& policy = sight.caller.policy;
  if (!policy.sees_all_of(source.name)) return {{.name = source.name, .writable = source.writable}};
  return {source, list_skipped(sight.database, source.name),
          policy.kind() == RoleKind::administrator};
}

access::Guarded<std::optional<TaggedProfile>> profile_of(Sight& sight, ResourceId id) {
  // Reading it for nobody would take a time that depends on the data.
  return {sight.has_data(id) ? find_profile(sight.database, id) : std::nullopt, {sight.target(id)}};
}

}  // namespace

std::optional<Gate> Gate::for_token(Store& store, std::string_view secret) {
  return store.read([&](Database& database) -> std::optional<Gate> {
    std::optional<Token> token = token_with_secret(database, secret);
    auto caller = token ? Caller::named(store, database, token->user) : std::nullopt;
    if (!caller) return std::nullopt;
    caller->token = std::move(token);
    return Gate(*std::move(caller));
  });
}

std::optional<Gate> Gate::for_user(Store& store, const std::string& user) {
  auto caller =
      store.read([&](Database& database) { return Caller::named(store, database, user); });
  return caller ? std::optional(Gate(*std::move(caller))) : std::nullopt;
}

std::optional<Gate> Gate::renewed() const {
  const bool holds = look(caller_, [&](Sight& sight) {
    return caller_.token && find_token(sight.database, caller_.token->id);
  });
  return holds ? for_user(*caller_.store, caller_.token->user) : std::nullopt;
}

void Gate::set_action(std::string action, std::string detail) {
  caller_.action = std::move(action);
  caller_.detail = std::move(detail);
}

void Gate::record(AuditKind kind, const std::string& detail) const {
  caller_.store->write([&](Database& database) {
    append_audit(database, {kind, caller_.user.value_or(""), caller_.action, detail});
  });
}

std::vector<SourceView> Gate::sources() const {
  return look(caller_, [&](Sight& sight) {
    const std::vector<Source> all = list_sources(sight.database);
    std::set<std::string> visible;
    for (const Source& source : all) {
      if (caller_.policy.decide_source(source.name).level != Level::hidden)
        visible.insert(source.name);
    }
    if (visible.size() < all.size())
      visit_visible(sight, [&](const Card& card, access::Level /*level*/) {
        visible.insert(card.target.source);
      });
    std::vector<SourceView> views;
    for (const Source& source : all) {
      if (visible.contains(source.name) && !source.removed) views.push_back(view_of(sight, source));
    }
    return views;
  });
}

Page<ListedResource> Gate::resources(const ResourceFilter& filter,
                                     const PageRequest<ResourceId>& page) const {
  return look(caller_, [&](Sight& sight) { return browse(sight, filter, page); });
}

Facets Gate::facets(const ResourceFilter& filter) const {
  return look(caller_, [&](Sight& sight) { return count_facets(sight, filter); });
}

bool Gate::has_data(ResourceId id) const {
  return look(caller_, [&](Sight& sight) { return sight.has_data(id); });
}

ResourceView Gate::resource(ResourceId id) const {
  return look(caller_, [&](Sight& sight) { return sight.resource_view(id); });
}

ProfileView Gate::profile(ResourceId id) const {
  return look(caller_,
              [&](Sight& sight) { return ProfileView{sight.resource(id), profile_of(sight, id)}; });
}

FullView Gate::everything_about(ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    return FullView{sight.resource_view(id),
                    {find_readable(sight.database, id).value().entry, {sight.target(id)}},
                    profile_of(sight, id)};
  });
}

ResourceId Gate::resolve(const std::string& reference, std::optional<ResourceKind> kind) const {
  return look(caller_, [&](Sight& sight) { return catalog::resolve(sight, reference, kind); });
}

void Gate::describe(ResourceId id, std::string_view description) {
  change(caller_, [&](Sight& sight) {
    sight.require(id, sight.target(id).own_rows ? RoleKind::steward : RoleKind::analyst);
    save_description(sight.database, id, description);
  });
}

Page<JoinView> Gate::joins(std::optional<ResourceId> of, const PageRequest<JoinId>& page,
                           const std::optional<std::string>& source) const {
  return look(caller_, [&](Sight& sight) { return browse_joins(sight, of, page, source); });
}

std::vector<Join> Gate::usable_joins() const { return look(caller_, catalog::usable_joins); }

std::vector<Suggestion> Gate::suggestions(std::size_t limit) const {
  return look(caller_, [&](Sight& sight) {
    std::vector<Suggestion> all;
    visit_undecided_tags(sight.database, [&](const UndecidedTag& each) {
      if (sight.has_data(each.resource))
        all.emplace_back(each.urgency, SuggestedTag{sight.resource(each.resource),
                                                    each.column,
                                                    {each.tag, {sight.target(each.resource)}}});
      return all.size() < limit;
    });
    // A foreign key counts for about as much as a tag of low sensitivity.
    const auto urgency = [](const Join& join) {
      return join.confidence * (join.kind == JoinKind::foreign_key ? 0.85 : 0.5);
    };
    std::vector<Join> joins = list_joins(sight.database);
    std::ranges::stable_sort(joins, std::greater(), urgency);
    for (const std::size_t most = all.size() + limit; const Join& join : joins) {
      if (all.size() == most) break;
      if (join.state == ReviewState::suggested && sight.has_data(join.from.resource) &&
          sight.has_data(join.to.resource))
        all.emplace_back(urgency(join), view_of(sight, join));
    }
    std::ranges::stable_sort(all, std::greater(), &Suggestion::urgency);
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(std::min(limit, all.size())), all.end());
    return all;
  });
}

JoinView Gate::decide_join(JoinId id, ReviewState state) {
  return change(caller_, [&](Sight& sight) {
    std::optional<Join> join = find_join(sight.database, id);
    // Where names are hidden it is shown under another id, and its own would confirm a guess at
    // them.
    if (!join || !sight.sees(join->from.resource) || !sight.sees(join->to.resource) ||
        view_of(sight, *join).id != id)
      throw NotFound("join");
    for (const JoinSide& side : {std::min(join->from, join->to), std::max(join->from, join->to)})
      sight.require(side.resource, RoleKind::analyst, Level::data);
    save_decision(sight.database, *join, state);
    spread_tags_along_joins(sight.database);
    join->state = state;
    return view_of(sight, *std::move(join));
  });
}

Page<Job> Gate::jobs(const JobFilter& filter, const PageRequest<JobId>& request) const {
  return look(caller_, [&](Sight& sight) {
    const auto last_seen =
        request.after.and_then([&](JobId id) { return find_job(sight.database, id); });
    if (request.after && (!last_seen || !sight.sees(*last_seen))) throw UnknownCursor();
    Page<Job> page;
    visit_jobs(sight.database, filter, request.after, [&](const Job& job) {
      return !sight.sees(job) || fill(page, request.limit, sight.job(job.id));
    });
    return page;
  });
}

Job Gate::job(JobId id) const {
  return look(caller_, [&](Sight& sight) { return sight.job(id); });
}

Job Gate::request(Task task) {
  return change(caller_, [&](Sight& sight) {
    if (task.resource && task.type != JobType::generate_view)
      task.source = sight.target(*task.resource).source;
    task.user = caller_.user;
    sight.require_to_run(task);
    return sight.job(add_job(sight.database, task).id);
  });
}

Job Gate::cancel(JobId id) {
  return change(caller_, [&](Sight& sight) {
    const Job job = sight.job(id);
    if (job.task.user != caller_.user) sight.require(RoleKind::administrator);
    if (job.finished_at) throw Conflict("the job has ended already");
    cancel_job(sight.database, id);
    return sight.job(id);
  });
}

void Gate::check_may_run(const Task& task) const {
  look(caller_, [&](Sight& sight) { sight.require_to_run(task); });
}

std::uint64_t Gate::count_jobs(JobStatus status) const {
  return look(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    return catalog::count_jobs(sight.database, status);
  });
}

}  // namespace dovetail::catalog
