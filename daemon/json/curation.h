#pragma once

#include <array>
#include <boost/json/value.hpp>
#include <string>
#include "catalog/gate/gate.h"

namespace dovetail::daemon {

inline constexpr int curation_format = 1;

// Each needs only those before it.
inline constexpr std::array curation_sections{
    "domains", "tags",          "folders", "overrides", "data_objects", "views", "resources",
    "columns", "tag_decisions", "joins",   "published", "filters",      "roles"};

// What people wrote, as far as the user may see it. Each section lists items, most of them as the
// API takes them. docs/exchange.md describes it.
boost::json::object curation_of(const catalog::Gate& gate, const catalog::TagGate& tagging);

}  // namespace dovetail::daemon
