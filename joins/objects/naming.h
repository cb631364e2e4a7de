#pragma once

#include <string>
#include <string_view>
#include "catalog/model/unique_names.h"

namespace dovetail::joins {

using catalog::UniqueNames;

// Like the name, in lower-case letters, digits and `_`, and short enough for any engine.
std::string plain_name(std::string_view name);

// Throws catalog::Invalid if a data object or a view cannot have this name.
void check_object_name(std::string_view name);

}  // namespace dovetail::joins
