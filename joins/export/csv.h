#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "catalog/model/resource.h"
#include "catalog/sources/reader.h"
#include "joins/export/fields.h"

// CSV in UTF-8, in which no text becomes a formula in a spreadsheet.
namespace dovetail::joins {

// Takes the output in pieces of a bounded size.
using Sink = std::function<void(std::string_view)>;

// A header, and every row in order. Throws what the reader and the sink throw.
void write_rows_csv(catalog::Reader& rows, const Sink& sink, char separator = ',');

// A header, and a row for each of the fields.
void write_profile_csv(const catalog::TaggedProfile& tagged, std::span<const ViewField> fields,
                       const Sink& sink);

}  // namespace dovetail::joins
