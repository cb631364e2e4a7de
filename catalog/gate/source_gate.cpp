#include "catalog/gate/source_gate.h"

#include <algorithm>
#include "catalog/gate/sight.h"
#include "catalog/store/forgetting.h"
#include "catalog/store/jobs.h"
#include "catalog/store/schedules.h"
#include "catalog/store/sources.h"
#include "catalog/store/users.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;
using access::RoleKind;

constexpr std::size_t most_schedules = 10'000;

std::vector<Schedule> visible_schedules(Sight& sight) {
  std::vector<Schedule> schedules = list_schedules(sight.database);
  std::erase_if(schedules,
                [&](const Schedule& schedule) { return !sight.sees(Job{.task = schedule.task}); });
  return schedules;
}

void check_name(Database& database, const std::string& name) {
  if (name.empty() || name.size() > 255 ||
      std::ranges::any_of(name, [](unsigned char c) { return c < ' ' || c == '/'; })) {
    throw Invalid("a source's name has 1 to 255 bytes, and no slash or control character");
  }
  const auto known = find_source(database, name);
  if (known && !known->removed) throw Conflict("there is a source called " + name + " already");
}

}  // namespace

void SourceGate::require_administrator() const {
  look(caller_, [](Sight& sight) { sight.require(RoleKind::administrator); });
}

Source SourceGate::source(const std::string& name) const {
  require_administrator();
  return look(caller_, [&](Sight& sight) { return sight.source(name); });
}

Job SourceGate::save(const Source& source, bool is_new, bool sets_schedule,
                     const std::optional<Timing>& timing) {
  require_administrator();
  return change(caller_, [&](Sight& sight) {
    if (is_new) check_name(sight.database, source.name);
    place_source(sight.database, source.name, source.location);
    set_source_removed(sight.database, source.name, false);
    save_source_options(sight.database, source.name, source.options);
    if (sets_schedule) set_source_schedule(sight.database, source.name, timing);
    if (is_new) grant_to_first_role(sight.database, {source.name}, {});
    sight.detail = source.name;
    return add_job(sight.database, {.source = source.name});
  });
}

std::vector<ResourceId> SourceGate::remove(const std::string& name) {
  return change(caller_, [&](Sight& sight) {
    sight.require(RoleKind::administrator);
    set_source_removed(sight.database, sight.source(name).name, true);
    for (const JobId id : unfinished_jobs(sight.database, name)) cancel_job(sight.database, id);
    return purge(sight.database, resources_of(sight.database, name));
  });
}

std::vector<Schedule> SourceGate::schedules() const { return look(caller_, visible_schedules); }

Schedule SourceGate::add_schedule(Task task, const Timing& timing) {
  return change(caller_, [&](Sight& sight) {
    if (task.resource) task.source = sight.target(*task.resource).source;
    task.user = caller_.user;
    sight.require_to_run(task);
    if (list_schedules(sight.database).size() >= most_schedules)
      throw Conflict("there are 10,000 schedules already");
    return catalog::add_schedule(sight.database, task, timing);
  });
}

void SourceGate::remove_schedule(ScheduleId id) {
  change(caller_, [&](Sight& sight) {
    const std::vector<Schedule> schedules = visible_schedules(sight);
    const auto found = std::ranges::find(schedules, id, &Schedule::id);
    if (found == schedules.end()) throw NotFound("schedule");
    if (found->task.user != caller_.user) sight.require(RoleKind::administrator);
    delete_schedule(sight.database, id);
  });
}

}  // namespace dovetail::catalog
