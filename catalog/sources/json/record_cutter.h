#pragma once

#include <optional>
#include "catalog/sources/json/sections.h"
#include "catalog/sources/json/skimmer.h"
#include "catalog/sources/nested/records.h"

namespace dovetail::catalog::json {

// Cuts a section into blocks of whole records. This is the part of reading that runs on one thread.
class RecordCutter {
 public:
  RecordCutter(const Input& input, const Section& section);

  // False at the end. Throws Failure.
  bool fill(nested::Records& records);

  [[nodiscard]] std::uint64_t offset() const { return json_ ? json_->offset() : section_.offset; }

 private:
  void fill_lines(nested::Records& records);
  void fill_values(nested::Records& records);
  bool has_value();

  Section section_;  // Of lines, what is left of it.
  std::optional<Text> lines_;
  std::optional<Skimmer> json_;
  std::uint64_t count_ = 0;
  bool is_first_ = true;
  bool has_ended_ = false;
};

}  // namespace dovetail::catalog::json
