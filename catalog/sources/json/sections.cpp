#include "catalog/sources/json/sections.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/input/encoding.h"
#include "catalog/sources/json/skimmer.h"
#include "catalog/sources/nested/node.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog::json {
namespace {

using Kind = Section::Kind;

constexpr int deepest_wrapper = 4;
constexpr std::size_t most_wrapper_keys = 64;  // That are looked into.

bool is_named_lines(const std::string& locator) {
  const std::string name = boost::to_lower_copy(locator.substr(locator.rfind('/') + 1));
  return name.contains(".jsonl") || name.contains(".ndjson");
}

// Each record of a printed document takes several lines, or lies in an array.
bool holds_lines(std::string_view top, char newline, bool is_named_so) {
  std::vector<std::string> lines;
  for (const auto part : std::views::split(top, newline)) {
    if (std::string line = boost::trim_copy(std::string(std::string_view(part))); !line.empty())
      lines.push_back(std::move(line));
    if (lines.size() == 2) break;
  }
  if (lines.empty()) throw Failure("it is empty");
  const std::string& first = lines.front();
  if (first == "{" || (first.starts_with('[') && (lines.size() == 1 || !first.ends_with(']'))))
    return false;
  return is_named_so || (lines.size() > 1 && (first.ends_with('}') || first.ends_with(']')) &&
                         (lines[1].starts_with('{') || lines[1].starts_with('[')));
}

// What an object holds, where it is a wrapper around records.
struct Inside {
  std::vector<Section> sections;
  std::vector<std::string> others;  // The paths of what is in none of them.
};

Inside look_at(Skimmer& json, const std::string& path, int depth);

Inside look_at_array(Skimmer& json, Section section) {
  std::uint64_t items = 0;
  std::uint64_t records = 0;
  for (json.skip('['); json.has_member(']', items == 0); ++items) {
    records += json.peek() == '{' || json.peek() == '[' ? 1 : 0;
    section.holds_objects |= json.peek() == '{';
    json.pass();
  }
  section.kind = Kind::items;
  section.bytes = json.offset() - section.offset;
  return 2 * records > items ? Inside{{section}} : Inside{.others = {section.path}};
}

Inside look_at_object(Skimmer& json, Section section, int depth) {
  Inside inside;
  std::uint64_t members = 0;
  std::uint64_t objects = 0;
  std::uint64_t ids = 0;
  for (json.skip('{'); json.has_member('}', members == 0); ++members) {
    std::string key;
    if (json.peek() != '"') json.fail("a key is not in double quotes");
    json.pass(&key);
    if (!json.skip(':')) json.fail("a colon is missing");
    key = valid_utf8(std::string_view(key).substr(1, key.size() - 2));
    objects += json.peek() == '{' ? 1 : 0;
    if (members >= most_wrapper_keys) {
      json.pass();
      continue;
    }
    ids += nested::looks_like_an_id(key) ? 1 : 0;
    const Inside below =
        look_at(json, section.path.empty() ? key : section.path + '.' + key, depth + 1);
    inside.sections.append_range(below.sections);
    inside.others.append_range(below.others);
  }
  section.kind = Kind::entries;
  section.bytes = json.offset() - section.offset;
  section.holds_objects = 2 * objects > members;
  const bool is_map = 2 * ids > std::min(members, most_wrapper_keys) ||
                      (members >= 20 && objects == members) || members > 2000;
  if (is_map) return {{section}};
  if (members > most_wrapper_keys) inside.others.emplace_back("others");
  return inside.sections.empty() ? Inside{.others = {section.path}} : inside;
}

Inside look_at(Skimmer& json, const std::string& path, int depth) {
  const char first = json.peek();
  const Section here{.offset = json.offset(), .line = json.line(), .path = path};
  if (first == '[') return look_at_array(json, here);
  if (first == '{' && depth < deepest_wrapper) return look_at_object(json, here, depth);
  json.pass();
  return {.others = {path}};
}

Outline outline_of_wrapper(Inside inside, const std::optional<std::string>& wanted) {
  auto& sections = inside.sections;
  const auto main = wanted ? std::ranges::find(sections, *wanted, &Section::path)
                           : std::ranges::max_element(sections, {}, [](const Section& each) {
                               return std::pair(each.holds_objects, each.bytes);
                             });
  if (main == sections.end())
    throw Failure("it has no array or map of records at the path that the setting records names");
  std::rotate(sections.begin(), main, main + 1);
  if (inside.others.empty()) return {sections};
  if (inside.others.size() > 10) {
    inside.others.resize(10);
    inside.others.back() = "others";
  }
  return {
      sections,
      {"its records are those of " + sections.front().path +
       "; these are not read, unless records is set to $: " + boost::join(inside.others, ", ")}};
}

}  // namespace

Outline outline_of(const Input& input, const Overrides& overrides) {
  const std::string top = top_of(input, 256 << 10);
  Section whole{.offset = top.starts_with(byte_order_mark) ? byte_order_mark.size() : 0,
                .newline = top.contains('\r') && !top.contains('\n') ? '\r' : '\n'};
  if (holds_lines(std::string_view(top).substr(whole.offset), whole.newline,
                  is_named_lines(input.locator)))
    return {{whole}};

  Skimmer json(input, whole.offset, 1);
  const char first = json.peek();
  if (first != '[' && first != '{')
    json.fail("it begins with neither { nor [; remove any comment or code fence");
  whole.kind = first == '[' ? Kind::items : Kind::sequence;
  if (first == '[' || overrides.records == "$") return {{whole}};
  Inside inside = look_at(json, "", 0);
  std::uint64_t record_bytes = 0;
  for (const Section& section : inside.sections) record_bytes += section.bytes;
  const bool is_wrapper =
      json.peek() == 0 && (overrides.records || 4 * record_bytes > json.offset());
  return is_wrapper ? outline_of_wrapper(std::move(inside), overrides.records) : Outline{{whole}};
}

}  // namespace dovetail::catalog::json
