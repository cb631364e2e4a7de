#pragma once

#include "catalog/model/overrides.h"
#include "daemon/json/writer.h"

namespace dovetail::daemon {

void write(JsonWriter& json, const catalog::Overrides& overrides);

// From a JSON object. Throws catalog::Invalid.
catalog::Overrides overrides_from(std::string_view json);

}  // namespace dovetail::daemon
