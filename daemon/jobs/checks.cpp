#include "daemon/jobs/checks.h"

#include <algorithm>
#include <format>
#include <map>
#include <mutex>
#include <set>
#include "catalog/store/findings.h"
#include "catalog/store/history.h"
#include "catalog/store/joins.h"
#include "catalog/store/lineage.h"
#include "catalog/store/objects.h"
#include "catalog/store/recipes.h"
#include "catalog/store/sources.h"
#include "daemon/jobs/attempt.h"
#include "joins/export/fields.h"
#include "joins/objects/measure.h"
#include "profiler/findings/compare.h"

namespace dovetail::daemon {
namespace {

using access::ResourceId;
using catalog::Database;
using catalog::Finding;
using catalog::FindingKind;
using catalog::Resource;
using catalog::ResourceStatus;
using Findings = std::vector<Finding>;

Finding finding_about(const Resource& resource, FindingKind kind, std::string message,
                      std::string basis) {
  return {.kind = kind,
          .message = std::move(message),
          .source = resource.source,
          .resource = resource.id,
          .basis = std::move(basis)};
}

// The last summaries of the missing tables, by their numbers of columns.
using Missing = std::multimap<std::size_t, std::pair<ResourceId, catalog::Summary>>;

Missing find_missing(Database& database) {
  Missing missing;
  for (const ResourceId id : list_missing(database)) {
    for (auto& version : find_history(database, id, 1).versions)
      missing.emplace(version.summary.columns.size(), std::pair(id, version.summary));
  }
  return missing;
}

std::optional<ResourceId> former_name_of(Database& database, ResourceId id, Missing& missing) {
  const catalog::History history =
      missing.empty() ? catalog::History() : find_history(database, id, 2);
  if (history.versions.size() != 1) return std::nullopt;
  const catalog::Summary& summary = history.versions.front().summary;
  for (auto [next, end] = missing.equal_range(summary.columns.size()); next != end; ++next) {
    if (profiler::is_same_table(next->second.second, summary))
      return missing.extract(next).mapped().first;
  }
  return std::nullopt;
}

void check_tables(Database& database, std::span<const ResourceId> changed, Findings& findings) {
  Missing missing = find_missing(database);
  std::set<ResourceId> renamed;
  std::vector<Resource> gone;
  for (const ResourceId id : changed) {
    const Resource resource = find_resource(database, id).value();
    if (resource.kind != catalog::ResourceKind::table) continue;
    if (resource.status == ResourceStatus::missing) gone.push_back(resource);
    if (resource.error)
      findings.push_back(finding_about(resource, FindingKind::crawl_failing,
                                       "it cannot be read: " + *resource.error,
                                       find_history(database, id, 0).last_read.value_or("")));
    const auto former = resource.status == ResourceStatus::ok
                            ? former_name_of(database, id, missing)
                            : std::nullopt;
    if (!former) continue;
    findings
        .emplace_back(finding_about(
            resource, FindingKind::renamed,
            "it seems to be what was " + find_resource(database, *former).value().name, ""))
        .other = former;
    renamed.insert(*former);
  }
  for (const Resource& resource : gone) {
    const catalog::History history = find_history(database, resource.id, 1);
    // One that has no history was carried over.
    if (renamed.contains(resource.id) || history.versions.empty() ||
        is_still_listed(database, resource.id))
      continue;
    findings.push_back(finding_about(resource, FindingKind::resource_missing,
                                     "its source no longer lists it",
                                     history.last_read.value_or("")));
  }
}

void check_objects(Database& database, std::span<const ResourceId> changed, Findings& findings) {
  std::set<ResourceId> derived;
  for (const ResourceId id : changed)
    std::ranges::copy(find_derived(database, id), std::inserter(derived, derived.end()));
  const auto columns_of = [&](ResourceId id) { return list_columns(database, id); };
  const auto describe = [&](ResourceId id) {
    catalog::ResourceView view{find_resource(database, id).value(), columns_of(id)};
    if (view.resource.status == ResourceStatus::pending) view.resource.status = ResourceStatus::ok;
    return view;
  };
  for (const ResourceId id : derived) {
    const auto object = find_object(database, id);
    const auto fault = !object ? std::nullopt : attempt([&] {
      joins::assemble(joins::draft_of(object->definition.graph), describe);
      joins::view_fields(object->definition, columns_of);
    });
    if (fault)
      findings.push_back(finding_about(
          describe(id).resource, FindingKind::object_broken, "it is broken: " + *fault,
          *fault + find_history(database, id, 0).last_read.value_or("")));
  }
}

void check_orphans(Workshop& workshop, const catalog::Join& join, const std::stop_token& stop) {
  const catalog::JoinGraph pair{{{"child", join.from.resource}, {"parent", join.to.resource}},
                                {{{"child", join.from.columns}, {"parent", join.to.columns}}}};
  const catalog::Tables tables =
      workshop.store.read([&](Database& database) { return load_members(database, pair); });
  catalog::Session session = workshop.engine.open(tables, stop);
  const std::uint64_t orphans =
      joins::measure_joins({pair, tables}, session).front().from.orphans.value;
  const catalog::Entry& parent = tables.at(join.to.resource).entry;
  workshop.store.write([&](Database& database) {
    if (orphans <= exchange_orphans(database, id_of(join), orphans)) return;
    const std::string basis = parent.fingerprint + tables.at(join.from.resource).entry.fingerprint;
    Finding finding =
        finding_about(find_resource(database, join.from.resource).value(), FindingKind::orphans,
                      std::format("{} lacks the {} of {} of its rows", parent.name,
                                  join.from.columns.front(), orphans),
                      basis);
    finding.column = join.from.columns.front();
    finding.other = join.to.resource;
    raise_finding(database, finding);
  });
}

}  // namespace

void check_changes(Workshop& workshop, const std::stop_token& stop) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  Findings findings;
  std::vector<catalog::Join> accepted;
  const catalog::Unchecked unchecked = workshop.store.read([&](Database& database) {
    const catalog::Unchecked found = find_unchecked(database);
    if (found.resources.empty()) return found;
    check_tables(database, found.resources, findings);
    check_objects(database, found.resources, findings);
    accepted = list_accepted_joins(database);
    return found;
  });
  if (unchecked.resources.empty()) return;
  const std::set changed(unchecked.resources.begin(), unchecked.resources.end());
  for (const catalog::Join& join : accepted) {
    // A side that cannot be read has a finding of its own.
    if (changed.contains(join.from.resource) || changed.contains(join.to.resource))
      attempt([&] { check_orphans(workshop, join, stop); });
  }
  workshop.store.write([&](Database& database) {
    for (const Finding& finding : findings) {
      if (find_resource(database, *finding.resource) &&
          !find_source(database, finding.source).value().removed)
        raise_finding(database, finding);
    }
    note_checked(database, unchecked.revision);
  });
}

void check_feeds(catalog::Store& store, const std::string& source) {
  // Changes that come quicker than this are someone at work, and no feed.
  constexpr double shortest_period = 600;
  store.write([&](Database& database) {
    for (const auto& [id, ages] : change_ages(database, source)) {
      std::vector<double> periods;
      for (std::size_t index = 1; index < ages.size(); ++index)
        periods.push_back(ages[index] - ages[index - 1]);
      std::ranges::sort(periods);
      const double usual = periods[periods.size() / 2];
      // A feed that rests at weekends is not late on Sunday.
      if (usual < shortest_period ||
          ages.front() <= std::max(2 * usual, 1.1 * periods[periods.size() * 9 / 10]))
        continue;
      const std::string message =
          std::format("it last changed {:.1f} hours ago, and usually does every {:.1f}",
                      ages.front() / 3600, usual / 3600);
      raise_finding(database,
                    finding_about(find_resource(database, id).value(), FindingKind::feed_late,
                                  message, find_history(database, id, 1).versions.front().time));
    }
  });
}

}  // namespace dovetail::daemon
