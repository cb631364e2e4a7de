#pragma once

#include <optional>
#include <string>
#include <vector>
#include "catalog/gate/caller.h"
#include "catalog/gate/views.h"
#include "catalog/model/job.h"
#include "catalog/model/overrides.h"
#include "catalog/model/resource.h"
#include "catalog/store/findings.h"
#include "catalog/store/history.h"
#include "catalog/store/notes.h"

namespace dovetail::catalog {

// The part of the gate for looking after resources: their past and their findings. A
// finding comes from data, and is hidden without access to it.
class CareGate {
 public:
  explicit CareGate(const Caller& caller) : caller_(caller) {}

  [[nodiscard]] access::Guarded<History> history(access::ResourceId id) const;

  // Erases the values of the resource and of what is derived from it, and returns all of these.
  std::vector<access::ResourceId> purge(access::ResourceId id);

  [[nodiscard]] Page<Finding> findings(const FindingFilter& filter,
                                       const PageRequest<FindingId>& request = {}) const;
  [[nodiscard]] std::optional<Finding> finding(FindingId id) const;
  Finding acknowledge(FindingId id);

  // Acts on a finding that something was renamed, and acknowledges it.
  Finding carry_over(FindingId id);

  // Takes a steward. What is absent stays as it is.
  void set_stewardship(access::ResourceId id, const std::optional<std::string>& owner,
                       std::optional<Standing> standing);

  // As `list_column_notes`. Without access to the data, only of the columns that the caller can
  // name.
  [[nodiscard]] std::vector<Column> column_notes(access::ResourceId id) const;

  // These need access to the data. Setting them takes a steward, and queues a profile.
  [[nodiscard]] Overrides overrides(access::ResourceId id) const;
  Job set_overrides(access::ResourceId id, const Overrides& overrides);

 private:
  const Caller& caller_;
};

}  // namespace dovetail::catalog
