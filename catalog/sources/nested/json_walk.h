#pragma once

#include <simdjson.h>
#include <boost/scope/defer.hpp>
#include <utility>
#include "catalog/sources/nested/records.h"

namespace dovetail::catalog::nested {

// What surveying records and filling tables from them share. All of it throws simdjson_error.

namespace ondemand = simdjson::ondemand;

static_assert(Records::padding >= simdjson::SIMDJSON_PADDING);

// A scalar as it is written, or the bracket that opens anything else.
[[gnu::always_inline]] inline std::string_view token_of(ondemand::value value) {
  std::string_view token = value.raw_json_token();
  while (token.size() > 1 && static_cast<unsigned char>(token.back()) <= ' ')
    token.remove_suffix(1);
  if (token.empty()) throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
  return token;
}

// Valid until the parser's next text. Without `escapes`, its record is known to hold no backslash.
[[gnu::always_inline]] inline std::string_view key_of(ondemand::field& field, bool escapes) {
  const std::string_view key = field.escaped_key();
  return escapes && key.contains('\\') ? field.unescaped_key(true).value() : key;
}

// A field that GCC 16 copies through memory nearly doubles the time of a scan. It does so in a
// range loop, and where a value is passed by reference, or whole to a function that passes it on.
template <class Visit>
[[gnu::always_inline]] inline void each_field(ondemand::value value, const Visit& visit) {
  ondemand::object object = value.get_object();
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (ondemand::object_iterator next = object.begin(), end = object.end(); next != end; ++next) {
    auto found = *next;
    if (found.error() != simdjson::SUCCESS) throw simdjson::simdjson_error(found.error());
    visit(found.value_unsafe());
  }
}

// Calls `visit(value, key, escapes)` for each of the run, and sees to it that they are just these.
template <class Visit>
void each_record(ondemand::parser& parser, Records& records, std::span<const Records::Record> run,
                 const Visit& visit) {
  const std::string_view text = records.enclose(run);
  // Where brackets do not match, the parser looks at the byte after the text, and must find no
  // value there.
  char& next = records.bytes[run.back().end + 1];
  const boost::scope::defer_guard restore([&next, was = std::exchange(next, '\0')] { next = was; });
  ondemand::document document =
      parser.iterate(simdjson::padded_string_view(text, text.size() + Records::padding));
  const bool any_escapes = text.contains('\\');
  std::size_t count = 0;
  if (records.are_entries) {
    for (ondemand::field field : document.get_object()) {
      visit(field.value(), key_of(field, true), true);
      ++count;
    }
  } else {
    for (ondemand::value value : document.get_array()) {
      if (count == run.size() ||
          value.raw_json_token().begin() != &records.bytes[run[count++].begin])
        throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
      const auto [begin, end, line] = run[count - 1];
      visit(
          value, std::string_view(),
          any_escapes && std::string_view(records.bytes).substr(begin, end - begin).contains('\\'));
    }
  }
  if (count != run.size() || !document.at_end())
    throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
}

}  // namespace dovetail::catalog::nested
