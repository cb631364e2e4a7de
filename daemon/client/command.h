#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include "catalog/store/state_folder.h"

namespace dovetail::daemon {

class Invocation;

// `NAME` is positional, and required unless it is `optional`. `--name` is an option.
struct Parameter {
  enum class Takes : std::uint8_t { one, required, many, nothing, optional };

  std::string name;
  std::string help;
  Takes takes = Takes::one;
};

// A command that is a client of the daemon, such as `object create`.
struct Command {
  std::string name;  // Empty where its group is the whole command.
  std::string help;
  std::vector<Parameter> parameters;
  void (*run)(Invocation&) = nullptr;
};

struct CommandGroup {
  std::string name;
  std::string help;
  std::vector<Command> commands;
};

// What the command line gave.
struct Arguments {
  std::string state = catalog::StateFolder::usual_path;
  std::string url;
  std::string format = "text";
  std::map<std::string, std::vector<std::string>, std::less<>> values;  // By the parameter's name.
};

std::vector<CommandGroup> client_commands();

// Throws catalog::Failure, or catalog::Invalid for a wrong call.
void run_command(const Command& command, const Arguments& arguments);

std::vector<CommandGroup> catalog_commands();
std::vector<CommandGroup> access_commands();
std::vector<CommandGroup> source_commands();
std::vector<CommandGroup> upkeep_commands();
std::vector<CommandGroup> tag_commands();
std::vector<CommandGroup> query_commands();
std::vector<CommandGroup> exchange_commands();
CommandGroup dimension_commands();
CommandGroup view_commands();
Command check_command();
CommandGroup object_commands();
std::vector<Command> object_export_commands();

}  // namespace dovetail::daemon
