#include "daemon/client/documents.h"

#include <unistd.h>
#include "catalog/values/documents.h"
#include "daemon/client/exact_json.h"
#include "daemon/terminal/print.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

std::string text_of(const json::value& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return std::string(text_or_digits(value.get_string()));
  if (const json::object* object = value.if_object()) {
    if (object->size() != 1) return text_at(value, "/name");
    return std::string(object->begin()->key()) + ':' + text_of(object->begin()->value());
  }
  if (!value.is_array()) return serialize_exactly(value);
  std::vector<std::string> items;
  for (const json::value& item : value.get_array()) items.push_back(text_of(item));
  return join(items, ", ");
}

}  // namespace

std::string text_at(const json::value& document, std::string_view pointer) {
  const json::value* value = catalog::value_in(document, pointer);
  return value != nullptr ? text_of(*value) : "";
}

Shown::Shown(std::string heading, const char* pointer, bool is_number)
    : title(std::move(heading)),
      text([pointer](const json::value& item) { return text_at(item, pointer); }),
      right_aligned(is_number) {}

void put_table(Screen& screen, const json::value& items, const std::vector<Shown>& columns) {
  std::vector<Heading> headings;
  headings.reserve(columns.size());
  for (const Shown& column : columns)
    headings.push_back({column.title, column.right_aligned, column.right_aligned ? 0U : 20U});
  std::vector<std::vector<Cell>> rows;
  for (const json::value& item : items.as_array()) {
    rows.emplace_back();
    for (const Shown& column : columns) rows.back().push_back({column.text(item)});
  }
  if (rows.empty()) return screen.note({"none", Style::faint});
  screen.table(headings, std::move(rows));
}

void print_document(const std::string& format, const json::value& document,
                    const std::function<void(Screen&)>& draw) {
  if (format == "json") return print(serialize_exactly(document) + '\n');
  Screen screen(Terminal::of(STDOUT_FILENO));
  draw(screen);
  print(screen.take());
}

}  // namespace dovetail::daemon
