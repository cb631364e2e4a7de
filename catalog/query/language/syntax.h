#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace dovetail::catalog {

// An expression as it was written. An operator is a call.
struct Syntax {
  enum class Form : std::uint8_t { column, text, number, call };

  Form form = Form::call;
  std::string name;  // Or its text, or its digits. A function's is in lower case.
  std::vector<Syntax> arguments;
  std::string_view part;     // Of the query, such as `filter`. Static text.
  std::size_t position = 0;  // In characters, from 1.
  std::size_t depth = 1;

  [[nodiscard]] bool calls(std::string_view function) const {
    return form == Form::call && name == function;
  }
  [[nodiscard]] bool calls_one_of(std::initializer_list<std::string_view> functions) const {
    return form == Form::call && std::ranges::contains(functions, name);
  }
  [[nodiscard]] bool means(const Syntax& other) const;
  [[nodiscard]] std::optional<std::int64_t> whole_number() const;

  // Throws Invalid, pointing here.
  [[noreturn]] void refuse(std::string_view fault) const;
};

// `value [THEN then] [AS name] [ASC | DESC]`.
struct Item {
  Syntax value;
  std::optional<Syntax> then;
  std::string name;  // By default the column's, or else the text itself.
  bool descending = false;
};

// These throw Invalid, with the part and the position.
Syntax parse_expression(std::string_view text, std::string_view part);
Item parse_item(std::string_view text, std::string_view part);

}  // namespace dovetail::catalog
