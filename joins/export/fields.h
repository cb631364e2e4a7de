#pragma once

#include <span>
#include <vector>
#include "joins/objects/assemble.h"
#include "joins/objects/joined.h"

namespace dovetail::joins {

struct ViewField {
  std::string object_column;  // Its name in the data object.
  catalog::ObjectColumn field;
};

// The fields of a data object's views: those that were chosen, in their order, or else all. A field
// that was given no name takes its column's tag or else its name, made unique. Throws
// catalog::Invalid for a column that the object lacks, or a name that is unusable or given twice.
std::vector<ViewField> view_fields(const catalog::ObjectDefinition& definition,
                                   const ListColumns& list_columns);

std::vector<ViewField> view_fields(const catalog::ObjectView& view,
                                   std::span<const std::string> wanted = {});

// Those, or the ones that are wanted by their names there or in the data object.
std::vector<ViewField> chosen_fields(catalog::ObjectDefinition definition,
                                     const ListColumns& list_columns,
                                     std::span<const std::string> wanted);

std::vector<catalog::ObjectColumn> columns_of(std::span<const ViewField> fields);

}  // namespace dovetail::joins
