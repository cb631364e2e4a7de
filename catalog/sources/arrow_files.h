#pragma once

#include "catalog/sources/input/input.h"
#include "catalog/sources/serial_reader.h"

namespace dovetail::catalog {

// For IPC files and streams, and Feather. Throws Failure.
std::unique_ptr<Reader> open_arrow_ipc(const Input& input, const ReadOptions& options);

constexpr std::int64_t small_batch_rows = 16384;

// For batches from a file: its writer may have put all rows in one, and nothing has checked their
// offsets yet.
SerialReader::Next in_small_batches(SerialReader::Next next);

}  // namespace dovetail::catalog
