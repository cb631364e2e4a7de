#pragma once

#include <span>
#include "catalog/model/overrides.h"
#include "daemon/json/writer.h"

namespace dovetail::daemon {

void write(JsonWriter& json, const catalog::Overrides& overrides);

// From a JSON object. Throws catalog::Invalid.
catalog::Overrides overrides_from(std::string_view json);

// The JSON object of some overrides, changed by settings such as `delimiter=;` and
// `columns.price.type=decimal`. One without a value is taken back. Throws catalog::Invalid.
std::string with_settings(std::string_view json, std::span<const std::string> settings);

}  // namespace dovetail::daemon
