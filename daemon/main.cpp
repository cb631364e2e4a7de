#include <cstdlib>
#include <filesystem>
#include "catalog/sources/bucket.h"
#include "daemon/cli/command_line.h"

int main(int argc, char** argv) {
  // The ORC library would look in whichever conda environment is active, which may have none.
  if (std::filesystem::exists("/usr/share/zoneinfo/GMT")) setenv("TZDIR", "/usr/share/zoneinfo", 0);
  const int status = dovetail::daemon::run_command_line(argc, argv);
  dovetail::catalog::Bucket::shut_down();
  return status;
}
