#pragma once

#include <optional>
#include <vector>
#include "catalog/sources/input/input.h"

namespace dovetail::catalog {

// A zip archive. Its members may be read by several threads, and may outlive it.
class Zip {
 public:
  struct Member {
    std::string name;
    std::uint64_t stored_bytes = 0;
  };

  // Throws Failure if it is none.
  explicit Zip(Input input);

  // Its files.
  [[nodiscard]] std::vector<Member> members() const;

  [[nodiscard]] std::optional<Input> find(const std::string& name) const;

 private:
  struct Archive;
  std::shared_ptr<Archive> archive_;
};

}  // namespace dovetail::catalog
