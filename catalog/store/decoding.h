#pragma once

#include <optional>
#include <vector>
#include "catalog/store/database.h"
#include "catalog/store/encoding.h"

namespace dovetail::catalog {

// For queries whose only column is an encoded record.

template <class Record>
std::optional<Record> decode_one(Rows rows) {
  std::optional<Record> record;
  if (Blob blob; rows.next(blob)) decode(blob.bytes, record.emplace());
  return record;
}

template <class Record>
std::vector<Record> decode_all(Rows rows) {
  std::vector<Record> records;
  for (Blob blob; rows.next(blob);) decode(blob.bytes, records.emplace_back());
  return records;
}

}  // namespace dovetail::catalog
