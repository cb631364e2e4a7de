#pragma once

#include "daemon/http/message.h"

namespace dovetail::daemon {

// A file of the web page, or for any other path the page itself, which then finds its view.
Response page_file(std::string_view path);

}  // namespace dovetail::daemon
