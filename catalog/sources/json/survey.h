#pragma once

#include "catalog/sources/json/sections.h"
#include "catalog/sources/nested/tables.h"

namespace dovetail::catalog::json {

// What a pass over one section has found.
struct SurveyedSection {
  Section section;
  nested::Tables tables;
  std::uint64_t records = 0;
  std::vector<std::uint64_t> bad_records;  // Their numbers, in order.
  std::vector<Rejection> rejections;
};

struct Survey {
  std::vector<SurveyedSection> sections;
  std::vector<std::string> warnings;
};

// Reads the whole file, since any record may bring a new key. The last few surveys are kept, for
// the tables of one file are opened one by one. Throws Failure or Cancelled.
std::shared_ptr<const Survey> survey_of(const Input& input, const ReadOptions& options);

}  // namespace dovetail::catalog::json
