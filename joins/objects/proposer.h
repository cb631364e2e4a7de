#pragma once

#include <span>
#include <vector>
#include "catalog/gate/gate.h"
#include "joins/objects/connect.h"

namespace dovetail::joins {

// Proposes from what the caller may know. Of a join whose figures are closed to them, that is its
// sides alone, so that the proposal betrays no more. The gate must outlive it.
class Proposer {
 public:
  explicit Proposer(const catalog::Gate& gate);

  // As `connect` and `find_paths`.
  [[nodiscard]] catalog::JoinGraph connect(std::span<const access::ResourceId> wanted) const;
  [[nodiscard]] std::vector<catalog::JoinGraph> paths(access::ResourceId from,
                                                      access::ResourceId to) const;

 private:
  void check_usable(std::span<const access::ResourceId> ends) const;
  [[nodiscard]] JoinMap map() const;
  [[nodiscard]] catalog::JoinGraph assembled(const Draft& draft) const;
  [[nodiscard]] bool has_nulls(const catalog::JoinSide& side) const;

  const catalog::Gate& gate_;
  std::vector<catalog::Join> joins_;
};

}  // namespace dovetail::joins
