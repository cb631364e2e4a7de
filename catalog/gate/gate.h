#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "access/policy.h"
#include "catalog/gate/account_gate.h"
#include "catalog/gate/caller.h"
#include "catalog/gate/care_gate.h"
#include "catalog/gate/dimension_gate.h"
#include "catalog/gate/object_gate.h"
#include "catalog/gate/refusals.h"
#include "catalog/gate/rule_gate.h"
#include "catalog/gate/shape_gate.h"
#include "catalog/gate/source_gate.h"
#include "catalog/gate/tag_gate.h"
#include "catalog/gate/views.h"
#include "catalog/model/job.h"

namespace dovetail::catalog {

// The catalog as one user sees it, and the only way in for routes and reports. It drops what is
// hidden, and returns whatever comes from cell values as Guarded. Make one per request, so that a
// change of rules holds at once. Each call sees one snapshot.
class Gate {
 public:
  // With the default policy, everything is hidden.
  explicit Gate(Store& store, access::Policy policy = access::Policy())
      : caller_(Caller::with(store, std::move(policy))) {}

  // The gate of the user who holds this token, or who is called so.
  static std::optional<Gate> for_token(Store& store, std::string_view secret);
  static std::optional<Gate> for_user(Store& store, const std::string& user);

  // The gate that the same token opens now.
  [[nodiscard]] std::optional<Gate> renewed() const;

  [[nodiscard]] const std::optional<Token>& token() const { return caller_.token; }

  // What the audit log says of the changes that follow, and of `record`.
  void set_action(std::string action, std::string detail);
  void record(AuditKind kind, const std::string& detail) const;

  // The proof that opens `guarded`, if the user may see it.
  template <class T>
  [[nodiscard]] access::Clearance clearance_for(const access::Guarded<T>& guarded) const {
    return caller_.policy.clear(guarded.origins());
  }

  // Throws access::AccessDenied if the user may not see it.
  template <class T>
  [[nodiscard]] const T& reveal(const access::Guarded<T>& guarded) const {
    return guarded.reveal(clearance_for(guarded));
  }

  // Null if the user may not see it.
  template <class T>
  [[nodiscard]] const T* peek(const access::Guarded<T>& guarded) const {
    const access::Clearance proof = clearance_for(guarded);
    return guarded.opens_with(proof) ? &guarded.reveal(proof) : nullptr;
  }

  [[nodiscard]] std::vector<SourceView> sources() const;

  [[nodiscard]] Page<ListedResource> resources(
      const ResourceFilter& filter = {}, const PageRequest<access::ResourceId>& page = {}) const;
  [[nodiscard]] Facets facets(const ResourceFilter& filter) const;
  [[nodiscard]] bool has_data(access::ResourceId id) const;
  [[nodiscard]] ResourceView resource(access::ResourceId id) const;
  [[nodiscard]] ProfileView profile(access::ResourceId id) const;
  [[nodiscard]] FullView everything_about(access::ResourceId id) const;
  // The one resource that goes by this id, name, last part of a name, `source:name` or published
  // name. Throws NotFound, or Invalid if several do.
  [[nodiscard]] access::ResourceId resolve(const std::string& reference,
                                           std::optional<ResourceKind> kind = {}) const;
  void describe(access::ResourceId id, std::string_view description);

  // All joins or those of one resource, by the names of their sides, if neither side is hidden.
  [[nodiscard]] Page<JoinView> joins(std::optional<access::ResourceId> of = {},
                                     const PageRequest<JoinId>& page = {},
                                     const std::optional<std::string>& source = {}) const;

  // The joins that the user may build on. Of one whose figures are closed, only its sides, in name
  // order.
  [[nodiscard]] std::vector<Join> usable_joins() const;

  // The tags and joins that wait for a decision and whose data is open, the most pressing first.
  [[nodiscard]] std::vector<Suggestion> suggestions(std::size_t limit) const;

  // Needs access to the data of both sides.
  JoinView decide_join(JoinId id, ReviewState state);

  // These are valid while this gate is.
  [[nodiscard]] ObjectGate objects() const { return ObjectGate(caller_); }
  [[nodiscard]] ShapeGate shapes() const { return ShapeGate(caller_); }
  [[nodiscard]] DimensionGate dimensions() const { return DimensionGate(caller_); }
  [[nodiscard]] AccountGate accounts() const { return AccountGate(caller_); }
  [[nodiscard]] RuleGate rules() const { return RuleGate(caller_); }
  [[nodiscard]] SourceGate setup() const { return SourceGate(caller_); }
  [[nodiscard]] CareGate care() const { return CareGate(caller_); }
  [[nodiscard]] TagGate tagging(const BuiltInTags& built_in) const { return {caller_, built_in}; }

  [[nodiscard]] Page<Job> jobs(const JobFilter& filter,
                               const PageRequest<JobId>& request = {}) const;
  [[nodiscard]] Job job(JobId id) const;

  // Stores a pending job. Its source is the resource's, unless it is to be crawled or written to.
  Job request(Task task);
  Job cancel(JobId id);

  // Of all users, and so only for an administrator.
  [[nodiscard]] std::uint64_t count_jobs(JobStatus status) const;

  // Throws what `request` would.
  void check_may_run(const Task& task) const;

 private:
  explicit Gate(Caller caller) : caller_(std::move(caller)) {}

  Caller caller_;
};

}  // namespace dovetail::catalog
