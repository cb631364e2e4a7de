#pragma once

#include <re2/re2.h>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "catalog/model/tag.h"
#include "catalog/model/tag_entry.h"
#include "profiler/tags/validators.h"
#include "profiler/tags/word_lists.h"

namespace dovetail::profiler {

// Compiled on first use, since most tables need few, and all take longer than a small scan.
class Pattern {
 public:
  explicit Pattern(std::string text) : text_(std::move(text)) {}

  [[nodiscard]] const RE2& compiled() const {
    std::call_once(once_, [this] { compiled_.emplace(text_, RE2::Quiet); });
    return *compiled_;
  }

 private:
  std::string text_;
  mutable std::once_flag once_;
  mutable std::optional<RE2> compiled_;
};

// One way in which a tag's values are written.
struct TagRule {
  std::shared_ptr<const Pattern> pattern;
  Validator validator = nullptr;
  std::optional<WordList> list;
  std::optional<std::pair<double, double>> range;
  bool needs_hint = false;        // Too common a form to count, unless the column's name agrees.
  std::vector<std::string> near;  // Tags that, on a column nearby, stand in for the hint.

  [[nodiscard]] bool accepts(std::string_view value) const;
  [[nodiscard]] bool accepts_part_of(std::string_view text) const;
};

struct TagDefinition {
  std::string name;
  std::string description;
  std::string domain;
  catalog::Sensitivity sensitivity = catalog::Sensitivity::none;
  std::size_t min_bytes = 0;
  std::size_t max_bytes = 0;
  double share = 0.8;       // Of the different values, that must fit where the name is no hint.
  std::size_t fewest = 1;   // Fitting values, likewise.
  bool identifies = false;  // Equal values stand for the same person or thing.
  bool is_date = false;     // Its columns hold dates, and no numbers.
  bool in_text = false;     // It is looked for inside sentences, and one find is enough.
  std::vector<std::string> hints;   // What a column's name may end in to speak for the tag.
  std::vector<std::string> unless;  // Words in a column's name that rule the tag out.
  std::vector<TagRule> rules;
};

struct TagSet {
  std::vector<TagDefinition> tags;
  std::vector<catalog::TagDomain> domains;
  std::vector<std::string> qualifiers;    // Words that may follow a hint.
  std::vector<std::string> placeholders;  // Values that stand for no value, in lower case.
  std::vector<std::string> header_words;  // Words that are common in the names of columns.
};

// Reads definitions written as the built-in ones are. Throws catalog::Failure.
TagSet parse_tags(std::string_view text);

// Those of config/tags.toml and config/tags/, read on first use.
const TagSet& built_in_tags();

// Null if there is none of that name.
const TagDefinition* built_in_tag(std::string_view name);

}  // namespace dovetail::profiler
