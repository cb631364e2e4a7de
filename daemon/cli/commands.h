#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "catalog/store/state_folder.h"

namespace dovetail::daemon {

enum class ExitCode : std::uint8_t { ok = 0, failed = 1, wrong_call = 2, interrupted = 130 };

struct ScanOptions {
  std::vector<std::string> paths;
  std::string format = "text";
  std::string state;                   // Empty to keep nothing.
  std::vector<std::string> overrides;  // Each as KEY=VALUE.
  bool shows_values = false;           // In the HTML report.
  unsigned threads = 1;
};

struct ServeOptions {
  std::vector<std::string> paths;
  std::string state = catalog::StateFolder::usual_path;
  std::string listen = "127.0.0.1:8750";
  std::string config;
  unsigned threads = 1;
};

// The options are checked already. Both throw catalog::Failure; `scan` also catalog::Cancelled.
ExitCode scan(const ScanOptions& options);
ExitCode serve(const ServeOptions& options);

struct CheckOptions {
  std::vector<std::string> paths;
  std::string state = catalog::StateFolder::usual_path;
  std::string format = "text";
  bool acknowledge = false;
  unsigned threads = 1;
};

// Crawls the paths with no daemon, and fails if they have open findings.
ExitCode check(const CheckOptions& options);

}  // namespace dovetail::daemon
