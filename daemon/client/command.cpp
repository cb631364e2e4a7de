#include "daemon/client/command.h"

#include <algorithm>
#include "daemon/client/invocation.h"

namespace dovetail::daemon {

std::vector<CommandGroup> client_commands() {
  std::vector<CommandGroup> groups = catalog_commands();
  groups.push_back(object_commands());
  groups.append_range(query_commands());
  groups.push_back(view_commands());
  groups.push_back(dimension_commands());
  groups.append_range(exchange_commands());
  groups.append_range(access_commands());
  groups.append_range(tag_commands());
  groups.append_range(source_commands());
  groups.append_range(upkeep_commands());
  return groups;
}

void run_command(const Command& command, const Arguments& arguments) {
  Invocation invocation(arguments);
  command.run(invocation);
}

}  // namespace dovetail::daemon
