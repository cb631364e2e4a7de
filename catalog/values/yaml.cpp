#include "catalog/values/yaml.h"

#include <re2/re2.h>
#include <yaml-cpp/yaml.h>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <format>
#include <set>
#include <span>
#include "catalog/model/failure.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

namespace json = boost::json;

constexpr int deepest_nesting = 64;

bool needs_quotes(std::string_view text) {
  static const RE2 plain("[A-Za-z_]([A-Za-z0-9_ ./(),'-]|:[A-Za-z0-9_])*");
  static const RE2 keyword("(?i)y|n|yes|no|on|off|true|false|null");
  return !RE2::FullMatch(text, plain) || text.ends_with(' ') ||
         (text.size() <= 5 && RE2::FullMatch(text, keyword));
}

void emit_text(YAML::Emitter& out, std::string_view text) {
  if (needs_quotes(text)) out << YAML::DoubleQuoted;
  out << std::string(text);
}

void emit(YAML::Emitter& out, const json::value& value) {
  if (const json::object* members = value.if_object()) {
    out << (members->empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const auto& [key, member] : *members) {
      emit_text(out, key);
      emit(out, member);
    }
    out << YAML::EndMap;
  } else if (const json::array* items = value.if_array()) {
    out << (items->empty() ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
    for (const json::value& item : *items) emit(out, item);
    out << YAML::EndSeq;
  } else if (value.is_string()) {
    emit_text(out, value.get_string());
  } else if (value.is_bool()) {
    out << value.get_bool();
  } else if (value.is_number()) {
    out << value.to_number<std::int64_t>();
  } else {
    out << YAML::Null;
  }
}

// yaml-cpp gives the escapes for a no-break space and a next line as their one byte in Latin-1.
std::string as_utf8(std::string_view text) {
  return mended_utf8(text, [](char byte) -> std::string_view {
    return byte == '\xA0' ? "\u00A0" : byte == '\x85' ? "\u0085" : "\uFFFD";
  });
}

json::value scalar_of(const YAML::Node& node) {
  const std::string& text = node.Scalar();
  const bool is_plain = node.Tag() == "?";
  if (is_plain && (text == "true" || text == "false")) return text == "true";
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  if (is_plain && std::to_string(number) == text) return number;
  return json::string(as_utf8(text));
}

class Converter {
 public:
  Converter(std::size_t bytes, RepeatedKeys repeated)
      : room_(20 * bytes + (1 << 20)), repeated_(repeated) {}

  json::value value_of(const YAML::Node& node, int depth) {
    // Aliases let a few lines stand for any amount.
    const std::size_t size = 1 + node.Scalar().size();
    if (depth > deepest_nesting || size > room_)
      throw Invalid("it is nested too deeply, or its aliases repeat too much");
    room_ -= size;
    if (node.IsScalar()) return scalar_of(node);
    if (node.IsMap()) return object_of(node, depth);
    if (!node.IsSequence()) return nullptr;
    json::array items;
    for (const YAML::Node& item : node) items.push_back(value_of(item, depth + 1));
    return items;
  }

 private:
  json::object object_of(const YAML::Node& node, int depth) {
    json::object members;
    std::set<std::string> keys;
    for (const auto& entry : node) {
      room_ -= std::min(room_, entry.first.Scalar().size());
      json::value member = value_of(entry.second, depth + 1);
      if (entry.first.Scalar() != "<<") {
        if (repeated_ == RepeatedKeys::refused && !keys.insert(entry.first.Scalar()).second)
          throw Invalid(std::format("line {} repeats a key", entry.first.Mark().line + 1));
        members[as_utf8(entry.first.Scalar())] = std::move(member);
        continue;
      }
      for (const json::value& base :
           member.is_array() ? std::span(member.get_array()) : std::span(&member, 1)) {
        if (base.is_object()) members.insert(base.get_object().begin(), base.get_object().end());
      }
    }
    return members;
  }

  std::size_t room_;
  RepeatedKeys repeated_;
};

}  // namespace

std::string to_yaml(const json::value& document) {
  YAML::Emitter out;
  emit(out, document);
  // yaml-cpp leaves a DEL, which is always between double quotes, as it is. Other readers refuse
  // that.
  return boost::replace_all_copy(std::string(out.c_str(), out.size()), "\x7F", R"(\x7F)") + '\n';
}

json::value from_yaml(std::string_view text, RepeatedKeys repeated) try {
  return Converter(text.size(), repeated).value_of(YAML::Load(std::string(text)), 0);
} catch (const YAML::Exception& error) {
  throw Invalid(std::format("line {} is not well-formed", error.mark.line + 1));
}

}  // namespace dovetail::catalog
