#pragma once

#include <string>
#include <vector>

#include <optional>
#include "catalog/model/schedule.h"
#include "catalog/model/source.h"
#include "catalog/query/limits.h"

namespace dovetail::daemon {

struct SourceSettings {
  std::string name;  // Empty to name it after the last part of its location.
  std::string location;
  bool writable = false;
  std::optional<catalog::SourceOptions> options;  // Without them, a known source stays as it is.
  std::optional<catalog::Timing> timing = catalog::Timing();
};

struct HttpSettings {
  std::string certificate;  // PEM files; both or neither.
  std::string key;
  bool insecure_remote = false;
  std::vector<std::string> hosts;  // The names that clients may call it by.

  [[nodiscard]] bool has_tls() const { return !certificate.empty(); }
};

struct JobSettings {
  std::size_t workers = 2;
  std::uint64_t memory_bytes = std::uint64_t{4} << 30;  // Of all that run at once.
  std::chrono::seconds time = std::chrono::hours(6);
  std::uint64_t keep_days = 30;
  std::size_t history = 30;  // Versions of each resource.
};

// Where saved views and extracts go.
struct Schemas {
  std::string working = "working";
  std::string valid = "valid";
};

// From how people write it, where `none` is no schedule. Throws catalog::Invalid.
std::optional<catalog::Timing> timing_from(const std::string& when, const std::string& time_zone);

// What dovetail.toml says. docs/configuration.md describes it.
struct Settings {
  std::vector<SourceSettings> sources;
  HttpSettings http;
  JobSettings jobs;
  Schemas schemas;
  std::string webhook;
  bool json_logs = false;
  catalog::QueryLimits query;  // Its `threads` come from the command line.
};

// Relative paths start at the file's folder. Throws catalog::Invalid, naming the file and the line.
Settings load_settings(const std::string& file);

}  // namespace dovetail::daemon
