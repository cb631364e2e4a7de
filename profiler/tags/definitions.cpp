#include "profiler/tags/definitions.h"

#include <re2/re2.h>
#include <toml++/toml.h>
#include <algorithm>
#include <charconv>
#include "catalog/model/failure.h"

namespace dovetail::profiler {
namespace {

using Node = toml::node_view<const toml::node>;

[[noreturn]] void refuse(const std::string& tag, const std::string& fault) {
  throw catalog::Failure("tag \"" + tag + "\" " + fault);
}

// Converts each item of an array, which may be absent.
template <class Convert>
auto list_of(Node node, const Convert& convert) {
  std::vector<decltype(convert(node))> items;
  if (const toml::array* array = node.as_array()) {
    for (const toml::node& item : *array) items.push_back(convert(Node(item)));
  }
  return items;
}

std::string text_of(Node node) { return node.value_or(std::string()); }

TagRule parse_rule(Node node, const std::string& tag) {
  TagRule rule{.needs_hint = node["needs_hint"].value_or(false),
               .near = list_of(node["near"], text_of)};
  if (const Node pattern = node["pattern"])
    rule.pattern = std::make_shared<Pattern>(text_of(pattern));
  if (const Node list = node["list"]) {
    rule.list = catalog::enum_named<WordList>(text_of(list));
    if (!rule.list) refuse(tag, "names an unknown list: " + text_of(list));
  }
  if (const Node range = node["range"])
    rule.range = {range[0].value_or(0.0), range[1].value_or(0.0)};
  if (!rule.pattern && !rule.list && !rule.range)
    refuse(tag, "has a rule without a pattern, list or range");
  if (const Node name = node["validator"]) {
    rule.validator = validator_named(text_of(name));
    if (rule.validator == nullptr) refuse(tag, "names an unknown validator: " + text_of(name));
  }
  return rule;
}

TagDefinition parse_tag(Node node) {
  const std::string name = text_of(node["name"]);
  if (name.empty()) throw catalog::Failure("a tag has no name");
  const auto sensitivity = catalog::enum_named<catalog::Sensitivity>(text_of(node["sensitivity"]));
  if (!sensitivity) refuse(name, "needs a sensitivity: none, low, medium or high");
  const auto min_bytes = node["length"][0].value<std::size_t>();
  const auto max_bytes = node["length"][1].value<std::size_t>();
  if (!min_bytes || !max_bytes) refuse(name, "needs a length: [shortest, longest]");
  return {.name = name,
          .description = text_of(node["description"]),
          .domain = text_of(node["domain"]),
          .sensitivity = *sensitivity,
          .min_bytes = *min_bytes,
          .max_bytes = *max_bytes,
          .share = node["share"].value_or(TagDefinition().share),
          .fewest = node["fewest"].value_or(std::size_t{1}),
          .identifies = node["identifies"].value_or(false),
          .is_date = node["is_date"].value_or(false),
          .in_text = node["in_text"].value_or(false),
          .hints = list_of(node["hints"], text_of),
          .unless = list_of(node["unless"], text_of),
          .rules = list_of(node["rule"], [&](Node rule) { return parse_rule(rule, name); })};
}

bool lies_in(std::pair<double, double> range, std::string_view value) {
  double number = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), number);
  return error == std::errc() && end == value.end() && number >= range.first &&
         number <= range.second;
}

std::vector<catalog::TagDomain> parse_domains(Node node) {
  std::vector<catalog::TagDomain> domains;
  if (const toml::table* table = node.as_table()) {
    for (const auto& [name, description] : *table)
      domains.push_back({std::string(name), text_of(Node(description))});
  }
  return domains;
}

}  // namespace

bool TagRule::accepts(std::string_view value) const {
  return (!range || lies_in(*range, value)) && (!list || is_listed(*list, value)) &&
         (!pattern || RE2::FullMatch(value, pattern->compiled())) &&
         (validator == nullptr || validator(value));
}

bool TagRule::accepts_part_of(std::string_view text) const {
  std::string_view part;
  for (std::size_t from = 0;
       pattern->compiled().Match(text, from, text.size(), RE2::UNANCHORED, &part, 1) &&
       !part.empty();
       from = part.end() - text.begin()) {
    if (part.size() < text.size() && (validator == nullptr || validator(part))) return true;
  }
  return false;
}

TagSet parse_tags(std::string_view text) {
  try {
    const toml::table file = toml::parse(text);
    return {.tags = list_of(file["tag"], parse_tag),
            .domains = parse_domains(file["domains"]),
            .qualifiers = list_of(file["qualifiers"], text_of),
            .placeholders = list_of(file["placeholders"], text_of),
            .header_words = list_of(file["header_words"], text_of)};
  } catch (const toml::parse_error& error) {
    throw catalog::Failure("tags, line " + std::to_string(error.source().begin.line) + ": " +
                           error.what());
  }
}

const TagSet& built_in_tags() {
  static const TagSet tags = parse_tags(
#include "embedded/tags.toml.inc"
  );
  return tags;
}

const TagDefinition* built_in_tag(std::string_view name) {
  const auto& tags = built_in_tags().tags;
  const auto tag = std::ranges::find(tags, name, &TagDefinition::name);
  return tag == tags.end() ? nullptr : &*tag;
}

}  // namespace dovetail::profiler
