#pragma once

#include <arrow/array/data.h>
#include <arrow/buffer.h>
#include <arrow/io/memory.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>

#include <cstdlib>

#include "catalog/model/failure.h"
#include "catalog/sources/input/input.h"
#include "catalog/sources/reader.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/utf8.h"

namespace dovetail::test {

inline catalog::Input input_of(const std::uint8_t* data, std::size_t size,
                               const std::string& name) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  return catalog::Input::of(
      std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(bytes)), name);
}

// Reads every cell, and sees to it that each is UTF-8 and each column as long as its batch.
inline void drain(catalog::Reader& reader) {
  const auto cursor = reader.cursor();
  catalog::CellReader cell_reader;
  while (const auto batch = cursor->next()) {
    for (int column = 0; column < batch->rows->num_columns(); ++column) {
      const auto array = batch->rows->column_data(column);
      if (array->length != batch->rows->num_rows()) std::abort();
      const catalog::Cells cells =
          cell_reader.read(*array, catalog::format_of(*reader.schema()->field(column)));
      for (std::size_t index = 0; index < cells.size(); ++index) {
        if (!catalog::is_utf8(cells.text(index))) std::abort();
      }
    }
  }
  std::ignore = reader.reading();
}

}  // namespace dovetail::test
