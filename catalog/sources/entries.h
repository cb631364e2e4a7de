#pragma once

#include <memory>
#include <span>
#include "catalog/sources/connector.h"

namespace dovetail::catalog {

// These take a collection like any other entry, obey its overrides, and throw Failure.
std::unique_ptr<Reader> open_entry(const Connector& connector, const Entry& entry,
                                   const ReadOptions& options);
Entry as_it_is_now(const Connector& connector, Entry entry);  // With its present fingerprints.

std::string fingerprint_of(std::span<const Part> parts);

// Changes with the overrides too, since they decide what is read.
std::string with_overrides(const std::string& fingerprint, const Overrides& overrides);

}  // namespace dovetail::catalog
