#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>
#include "catalog/model/job.h"
#include "catalog/sources/connector.h"
#include "profiler/statistics/profiler.h"

namespace dovetail::daemon {

// What it takes to go on with a profile when more rows come.
struct Checkpoint {
  std::vector<catalog::Part> covered;  // What has been read.
  catalog::Reading reading;
  profiler::PassState state;
};

// The files that jobs keep beside the catalog. A job can make each again. Safe to share between
// threads.
class Scratch {
 public:
  Scratch(const std::filesystem::path& folder, std::uint64_t most_checkpoint_bytes);

  // Nothing if there is none, or it is damaged or from another version.
  [[nodiscard]] std::optional<Checkpoint> load(access::ResourceId id) const;
  void save(access::ResourceId id, Checkpoint checkpoint) const;
  void forget(access::ResourceId id) const;

  // Removes the oldest checkpoints until the rest fit.
  void trim() const;

  // A note that the resource is being read, which lasts as long as the result, or through a crash.
  [[nodiscard]] std::shared_ptr<void> note_reading(access::ResourceId id) const;
  [[nodiscard]] std::vector<access::ResourceId> take_notes() const;

  [[nodiscard]] std::filesystem::path export_file(catalog::JobId id) const;
  [[nodiscard]] std::vector<catalog::JobId> exports() const;

  // Where the members of a data object lie as Parquet, for a script that cannot read their files,
  // or where the rows of an extract lie.
  [[nodiscard]] std::filesystem::path copies_folder(access::ResourceId object) const;
  [[nodiscard]] std::vector<access::ResourceId> objects_with_copies() const;

 private:
  std::filesystem::path checkpoints_;
  std::filesystem::path notes_;
  std::filesystem::path exports_;
  std::filesystem::path copies_;
  std::uint64_t most_bytes_;
};

}  // namespace dovetail::daemon
