#include "daemon/client/exact_json.h"

#include <re2/re2.h>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

namespace dovetail::daemon {
namespace {

namespace json = boost::json;

constexpr char mark = '\xFF';
constexpr std::size_t most_integer_digits = 18;

// Of the string or the number at the front, or else 1.
std::size_t token_size(std::string_view text) {
  if (std::string_view("-0123456789").contains(text.front()))
    return std::min(text.find_first_not_of("0123456789+-.eE"), text.size());
  if (text.front() != '"') return 1;
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

bool needs_holding(std::string_view token) {
  return token.front() != '"' && token.size() > 1 &&
         (token.size() > most_integer_digits ||
          token.find_first_of(".eE") != std::string_view::npos);
}

}  // namespace

std::optional<json::value> parse_exactly(std::string_view text) {
  std::string held;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_size(text));
    text.remove_prefix(token.size());
    needs_holding(token) ? held.append({'"', mark}).append(token) += '"' : held += token;
  }
  json::parse_options options;
  options.allow_invalid_utf8 = true;
  boost::system::error_code error;
  json::value value = json::parse(held, error, {}, options);
  if (error) return std::nullopt;
  return value;
}

std::string serialize_exactly(const json::value& value) {
  static const RE2 number(R"re("\xFF([-+.\deE]+)")re", RE2::Latin1);
  std::string text = json::serialize(value);
  RE2::GlobalReplace(&text, number, R"(\1)");
  return text;
}

std::string_view text_or_digits(const json::string& held) {
  return std::string_view(held).substr(held.starts_with(mark) ? 1 : 0);
}

}  // namespace dovetail::daemon
