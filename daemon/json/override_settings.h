#pragma once

#include <span>
#include <string>
#include <string_view>

namespace dovetail::daemon {

// The JSON object of some overrides, changed by settings such as `delimiter=;` and
// `columns.price.type=decimal`. One without a value is taken back. Throws catalog::Invalid.
std::string with_settings(std::string_view json, std::span<const std::string> settings);

}  // namespace dovetail::daemon
