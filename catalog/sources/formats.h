#pragma once

#include <arrow/util/type_fwd.h>
#include <memory>
#include <string>
#include "catalog/sources/connector.h"
#include "catalog/sources/input/input.h"

namespace dovetail::catalog {

struct FileFormat {
  std::string_view extension;  // In lower case, with its dot.
  std::string_view name;
  std::unique_ptr<Reader> (*open)(const Input&, const ReadOptions&);
  std::vector<Content> (*contents)(const Input&, const ReadOptions&) = nullptr;  // Of a container.
};

// By the extension, in any letter case and before any that says how the file is packed. Null where
// no reader takes such files.
const FileFormat* format_for(std::string_view file);

// By its last extension.
std::optional<arrow::Compression::type> packing_of(std::string_view file);

// `orders.snappy.parquet`, `orders.csv.gz` and `orders.zip/orders.csv` are all `orders`, but
// `orders.2024.csv` keeps its year.
std::string without_extensions(const std::string& locator);

}  // namespace dovetail::catalog
