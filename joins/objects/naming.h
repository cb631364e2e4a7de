#pragma once

#include <string>
#include <string_view>
#include "catalog/model/unique_names.h"

namespace dovetail::joins {

using catalog::UniqueNames;

// Like the name, in lower-case letters, digits and `_`, and short enough for any engine.
std::string plain_name(std::string_view name);

// Harmless in other tools, and unlike that of another name. It follows from the name alone, so that
// exports made apart agree.
std::string portable_name(const std::string& name);

// Throws catalog::Invalid if a data object or a view cannot have this name.
void check_object_name(std::string_view name);

}  // namespace dovetail::joins
