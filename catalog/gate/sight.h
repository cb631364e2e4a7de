#pragma once

#include <map>
#include <optional>
#include "catalog/gate/caller.h"
#include "catalog/gate/refusals.h"
#include "catalog/gate/views.h"
#include "catalog/model/job.h"
#include "catalog/store/audit.h"
#include "catalog/store/directory.h"
#include "catalog/store/store.h"

namespace dovetail::catalog {

// What the parts of the gate share: one snapshot, as the caller may see it.
class Sight {
 public:
  Sight(const Caller& who, Database& snapshot)
      : caller(who), database(snapshot), detail(who.detail) {}

  const Caller& caller;
  Database& database;
  std::string detail;  // For the audit entry of a change.

  // What does not exist is hidden.
  access::Decision decide(access::ResourceId id);
  bool sees(access::ResourceId id) { return decide(id).level != access::Level::hidden; }
  bool has_data(access::ResourceId id) { return decide(id).level == access::Level::data; }
  bool sees(const Job& job);

  // These throw NotFound for what is hidden, and leave out what comes from values unless the
  // caller may see it.
  const access::Target& target(access::ResourceId id);
  Resource resource(access::ResourceId id);
  ResourceView resource_view(access::ResourceId id);
  NamedSide named_side(const JoinSide& side);
  Source source(const std::string& name);
  Job job(JobId id);

  // The visible ones. A hidden resource takes no name away, since that would betray it.
  std::vector<access::ResourceId> published_as(std::string_view name);

  // A role may see a table through the valid ones alone, so what those show is a steward's to say.
  [[nodiscard]] access::RoleKind kind_to_change(access::ResourceId id) const;

  // These also throw access::AccessDenied.
  void require(access::ResourceId id, access::RoleKind kind,
               access::Level level = access::Level::metadata);
  void require(access::RoleKind kind) const;
  void require_to_run(const Task& task);

  // After a change to what a resource is made of.
  void forget() { known_.clear(); }

 private:
  struct Known {
    std::optional<Card> card;
    access::Decision decision;
  };

  const Known& known(access::ResourceId id);
  bool hides_names(access::ResourceId id);
  void require_to_create_view(const Task& task);

  std::map<access::ResourceId, Known> known_;
};

// Calls `work(Sight&)`.
template <class Work>
auto look(const Caller& caller, const Work& work) {
  return caller.store->read([&](Database& database) {
    Sight sight(caller, database);
    return work(sight);
  });
}

// The same for a change, which is in the audit log if and only if it is made.
template <class Work>
auto change(const Caller& caller, const Work& work) {
  return caller.store->write([&](Database& database) {
    Sight sight(caller, database);
    const auto record = [&] {
      append_audit(database,
                   {AuditKind::change, caller.user.value_or(""), caller.action, sight.detail});
    };
    if constexpr (std::is_void_v<decltype(work(sight))>) {
      work(sight);
      record();
    } else {
      auto result = work(sight);
      record();
      return result;
    }
  });
}

// Takes items until the page is full. Returns whether it wants more.
template <class Item>
bool fill(Page<Item>& page, std::size_t limit, Item item) {
  page.more = page.items.size() == limit;
  if (!page.more) page.items.push_back(std::move(item));
  return !page.more;
}

}  // namespace dovetail::catalog
