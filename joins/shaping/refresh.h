#pragma once

#include <filesystem>
#include "catalog/query/engine.h"
#include "catalog/query/language/term.h"
#include "catalog/query/recipe.h"

namespace dovetail::joins {

// Writes the rows of a stored derivation to a new file, and leaves `before` as it is. With that and
// a watermark, it keeps those rows and reads only what is above each input's mark.
catalog::Extract refresh(const catalog::Derivation& definition, const catalog::Recipe& inputs,
                         const std::optional<catalog::Extract>& before,
                         const std::filesystem::path& file, catalog::Engine& engine,
                         const std::stop_token& stop);

// Throws Invalid unless the watermark, if any, can be followed.
void check_watermark(const catalog::Derivation& definition,
                     std::span<const catalog::Dataset> inputs);

}  // namespace dovetail::joins
