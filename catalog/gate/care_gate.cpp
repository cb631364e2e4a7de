#include "catalog/gate/care_gate.h"

#include <algorithm>
#include "catalog/gate/sight.h"
#include "catalog/store/carry_over.h"
#include "catalog/store/derived_tags.h"
#include "catalog/store/findings.h"
#include "catalog/store/forgetting.h"
#include "catalog/store/jobs.h"
#include "catalog/store/notes.h"
#include "catalog/store/overrides.h"
#include "catalog/store/resources.h"

namespace dovetail::catalog {
namespace {

using access::Level;
using access::ResourceId;
using access::RoleKind;

bool sees(Sight& sight, const Finding& finding) {
  if (!finding.resource) return sight.sees(Job{.task = {.source = finding.source}});
  return sight.has_data(*finding.resource) && (!finding.other || sight.has_data(*finding.other));
}

Finding finding_for(Sight& sight, FindingId id, RoleKind kind) {
  const auto finding = find_finding(sight.database, id);
  if (!finding || !sees(sight, *finding)) throw NotFound("finding");
  finding->resource ? sight.require(*finding->resource, kind) : sight.require(kind);
  return *finding;
}

Finding acknowledged(Sight& sight, FindingId id) {
  acknowledge_finding(sight.database, id, sight.caller.user.value_or("owner"));
  return find_finding(sight.database, id).value();
}

}  // namespace

access::Guarded<History> CareGate::history(ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    const access::Target& target = sight.target(id);
    return access::Guarded(find_history(sight.database, id), {target});
  });
}

std::vector<ResourceId> CareGate::purge(ResourceId id) {
  return change(caller_, [&](Sight& sight) {
    sight.require(id, RoleKind::steward);
    return catalog::purge(sight.database, {id});
  });
}

Page<Finding> CareGate::findings(const FindingFilter& filter,
                                 const PageRequest<FindingId>& request) const {
  if (request.after && !finding(*request.after)) throw UnknownCursor();
  return look(caller_, [&](Sight& sight) {
    Page<Finding> page;
    visit_findings(sight.database, filter, request.after, [&](Finding each) {
      return !sees(sight, each) || fill(page, request.limit, std::move(each));
    });
    return page;
  });
}

std::optional<Finding> CareGate::finding(FindingId id) const {
  return look(caller_, [&](Sight& sight) {
    const auto found = find_finding(sight.database, id);
    return found && sees(sight, *found) ? found : std::nullopt;
  });
}

Finding CareGate::acknowledge(FindingId id) {
  return change(caller_, [&](Sight& sight) {
    return acknowledged(sight, finding_for(sight, id, RoleKind::analyst).id);
  });
}

Finding CareGate::carry_over(FindingId id) {
  return change(caller_, [&](Sight& sight) {
    const Finding finding = finding_for(sight, id, RoleKind::steward);
    if (finding.kind != FindingKind::renamed)
      throw Invalid("only a finding of the kind renamed can be carried over");
    if (finding.other) {
      sight.require(*finding.other, RoleKind::steward);
      if (sight.resource(*finding.other).status != ResourceStatus::missing)
        throw Conflict("the old table is back");
      carry_table_over(sight.database, *finding.other, finding.resource.value());
    } else {
      if (std::ranges::contains(list_columns(sight.database, *finding.resource),
                                finding.former_column, &Column::name))
        throw Conflict("the old column is back");
      carry_column_over(sight.database, *finding.resource, finding.former_column, finding.column);
    }
    spread_tags_along_joins(sight.database);
    return acknowledged(sight, id);
  });
}

Overrides CareGate::overrides(ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    sight.require(id, RoleKind::guest, Level::data);
    return find_overrides(sight.database, id);
  });
}

Job CareGate::set_overrides(ResourceId id, const Overrides& overrides) {
  return change(caller_, [&](Sight& sight) {
    sight.require(id, RoleKind::steward, Level::data);
    const std::string source = sight.target(id).source;
    if (!sight.target(id).own_rows)
      throw Invalid("a data object has no overrides; set them on its members");
    const Overrides before = find_overrides(sight.database, id);
    // These bring in what other tables of its file hold.
    const bool reshapes =
        before.flatten != overrides.flatten || before.records != overrides.records;
    if (reshapes && !caller_.policy.reads_all_of(source))
      throw access::AccessDenied("access to all data of the source");
    save_overrides(sight.database, id, overrides);
    const Task task = reshapes ? Task{.source = source} : Task{JobType::profile, source, id};
    return sight.job(add_job(sight.database, task).id);
  });
}

void CareGate::set_stewardship(ResourceId id, const std::optional<std::string>& owner,
                               std::optional<Standing> standing) {
  change(caller_, [&](Sight& sight) {
    sight.require(id, RoleKind::steward);
    if (owner && owner->size() > 200) throw Invalid("an owner's name has at most 200 bytes");
    const Resource before = sight.resource(id);
    save_stewardship(sight.database, id, owner.value_or(before.owner),
                     standing.value_or(before.standing));
  });
}

std::vector<Column> CareGate::column_notes(access::ResourceId id) const {
  return look(caller_, [&](Sight& sight) {
    sight.target(id);
    std::vector<Column> notes = list_column_notes(sight.database, id);
    if (notes.empty() || sight.has_data(id)) return notes;
    const ResourceView view = sight.resource_view(id);
    std::erase_if(notes, [&](const Column& each) {
      return !std::ranges::contains(view.columns, each.name, &Column::name);
    });
    return notes;
  });
}

}  // namespace dovetail::catalog
