#include "daemon/client/command.h"

#include <algorithm>
#include "daemon/client/invocation.h"

namespace dovetail::daemon {

std::vector<CommandGroup> client_commands() {
  std::vector<CommandGroup> groups = catalog_commands();
  groups.push_back(object_commands());
  std::ranges::copy(query_commands(), std::back_inserter(groups));
  groups.push_back(view_commands());
  groups.push_back(dimension_commands());
  std::ranges::copy(exchange_commands(), std::back_inserter(groups));
  std::ranges::copy(access_commands(), std::back_inserter(groups));
  std::ranges::copy(tag_commands(), std::back_inserter(groups));
  std::ranges::copy(source_commands(), std::back_inserter(groups));
  std::ranges::copy(upkeep_commands(), std::back_inserter(groups));
  return groups;
}

void run_command(const Command& command, const Arguments& arguments) {
  Invocation invocation(arguments);
  command.run(invocation);
}

}  // namespace dovetail::daemon
