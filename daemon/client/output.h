#pragma once

#include <filesystem>
#include "daemon/client/invocation.h"

namespace dovetail::daemon {

// The file is whole, or else as it was.
void save_file(const std::filesystem::path& file,
               const std::function<void(const Client::Sink&)>& write);

// To the file of `--output`, or else to standard output.
void put_out(const Invocation& call, const std::function<void(const Client::Sink&)>& write);

}  // namespace dovetail::daemon
