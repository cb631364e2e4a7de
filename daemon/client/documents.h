#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include "daemon/terminal/screen.h"

namespace dovetail::daemon {

namespace json = boost::json;

// The text of a value in a document, by its JSON pointer. Empty if it is absent or null; a list is
// its items with commas between them.
std::string text_at(const json::value& document, std::string_view pointer);

// A column of a table that is made from a list of documents.
struct Shown {
  std::string title;
  std::function<std::string(const json::value&)> text;
  bool right_aligned = false;

  Shown(std::string heading, const char* pointer, bool is_number = false);
  Shown(std::string heading, std::string (*make)(const json::value&), bool is_number = false)
      : title(std::move(heading)), text(make), right_aligned(is_number) {}
};

void put_table(Screen& screen, const json::value& items, const std::vector<Shown>& columns);

// Prints the document if the format is `json`, or else what `draw` makes of it.
void print_document(const std::string& format, const json::value& document,
                    const std::function<void(Screen&)>& draw);

}  // namespace dovetail::daemon
