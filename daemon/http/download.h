#pragma once

#include <filesystem>
#include <memory>
#include "daemon/http/message.h"
#include "daemon/http/services.h"

namespace dovetail::daemon {

// Counts as a download for as long as it lives. Throws a Refusal if there are too many.
std::shared_ptr<void> take_seat(Services& services);

Response attachment(std::string content_type, const std::string& file_name);

void send_file(const std::filesystem::path& file, const Sink& sink);

}  // namespace dovetail::daemon
