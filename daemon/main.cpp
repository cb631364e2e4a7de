#include "catalog/sources/bucket.h"
#include "daemon/cli/command_line.h"

int main(int argc, char** argv) {
  const int status = dovetail::daemon::run_command_line(argc, argv);
  dovetail::catalog::Bucket::shut_down();
  return status;
}
