#pragma once

#include "catalog/model/dimension.h"
#include "catalog/model/query.h"
#include "daemon/json/writer.h"

namespace dovetail::daemon {

void write(JsonWriter& json, const catalog::Query& query);
void write(JsonWriter& json, const catalog::SavedFilter& filter);
void write(JsonWriter& json, const catalog::Derived& derived);
void write(JsonWriter& json, const catalog::Publication& publication);
void write(JsonWriter& json, const catalog::Dimension& dimension);

}  // namespace dovetail::daemon
