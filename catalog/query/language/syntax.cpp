#include "catalog/query/language/syntax.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/scope/defer.hpp>
#include <charconv>
#include <format>
#include "catalog/model/failure.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

using Form = Syntax::Form;

constexpr std::size_t most_bytes = 64 << 10;
constexpr std::size_t most_depth = 100;

bool is_letter(char c) { return c == '_' || (c & 0x80) != 0 || std::isalnum(c) != 0; }

class Parser {
 public:
  Parser(std::string_view text, std::string_view part) : text_(text), part_(part) {
    if (text.size() > most_bytes) here().refuse("an expression may have up to 64 KiB");
    if (text.contains('\0')) here().refuse("it holds a NUL byte");
    advance(0);
  }

  Syntax expression() {
    if (++nesting_ > most_depth) here().refuse("it is nested more than 100 deep");
    const boost::scope::defer_guard leave([this] { --nesting_; });
    return chain({"or"}, &Parser::conjunction);
  }

  Item item() {
    Item item{expression()};
    if (take("then")) item.then = expression();
    item.name = item.value.form == Form::column && !item.then
                    ? item.value.name
                    : boost::trim_copy(std::string(text_.substr(0, at_)));
    if (take("as")) item.name = name();
    item.descending = part_ == "order_by" && !take("asc") && take("desc");
    return item;
  }

  void finish() const {
    if (at_ < text_.size()) here().refuse("an operator or the end should come here");
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  [[nodiscard]] Syntax here() const { return {.part = part_, .position = position_}; }

  // Also past the spaces that follow.
  void advance(std::size_t bytes) {
    while (std::string_view(" \t\r\n").contains(peek(bytes))) ++bytes;
    position_ +=
        std::ranges::count_if(text_.substr(at_, bytes), [](char c) { return (c & 0xC0) != 0x80; });
    at_ += bytes;
  }

  bool take(std::string_view token) {
    if (!boost::iequals(text_.substr(at_, token.size()), token) ||
        (is_letter(token[0]) && is_letter(peek(token.size()))))
      return false;
    advance(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) here().refuse(std::format("{} should come here", token));
  }

  template <class... Arguments>
  static Syntax call(Syntax place, std::string_view function, Arguments... arguments) {
    place.name = function;
    (add(place, std::move(arguments)), ...);
    return place;
  }

  static void add(Syntax& call, Syntax argument) {
    call.depth = std::max(call.depth, argument.depth + 1);
    if (call.depth > most_depth) call.refuse("it is nested more than 100 deep");
    call.arguments.push_back(std::move(argument));
  }

  Syntax chain(std::initializer_list<std::string_view> operators, Syntax (Parser::*operand)()) {
    for (Syntax left = (this->*operand)();;) {
      const Syntax place = here();
      const auto* found =
          std::ranges::find_if(operators, [this](std::string_view each) { return take(each); });
      if (found == operators.end()) return left;
      const std::string_view function = *found == "=="   ? "="
                                        : *found == "!=" ? "<>"
                                        : *found == "||" ? "concat"
                                                         : *found;
      left = call(place, function, std::move(left), (this->*operand)());
    }
  }

  Syntax prefixed(std::string_view token, std::string_view function, Syntax (Parser::*operand)()) {
    std::vector<Syntax> places;
    for (Syntax place = here(); take(token); place = here()) places.push_back(place);
    Syntax result = (this->*operand)();
    for (const Syntax& place : places) result = call(place, function, std::move(result));
    return result;
  }

  Syntax conjunction() { return chain({"and"}, &Parser::negation); }
  Syntax negation() { return prefixed("not", "not", &Parser::test); }
  Syntax sum() { return chain({"+", "-", "||"}, &Parser::product); }
  Syntax product() { return chain({"*", "/", "%"}, &Parser::signed_value); }
  Syntax signed_value() { return prefixed("-", "negative", &Parser::value); }

  Syntax test() {
    Syntax left = chain({"==", "=", "!=", "<>", "<=", ">=", "<", ">"}, &Parser::sum);
    const Syntax place = here();
    const bool has_is = take("is");
    const bool is_negated = take("not");
    if (has_is) {
      if (!take("none")) expect("null");
      left = call(place, "is null", std::move(left));
    } else if (take("in")) {
      left = call(place, "in", std::move(left));
      const bool is_square = take("[");
      if (!is_square) expect("(");
      list(left, is_square ? "]" : ")");
    } else if (take("like")) {
      left = call(place, "like", std::move(left), sum());
    } else if (take("between")) {
      left = call(place, "between", std::move(left), sum());
      expect("and");
      add(left, sum());
    } else if (is_negated) {
      here().refuse("in, like or between should come here");
    }
    return is_negated ? call(place, "not", std::move(left)) : std::move(left);
  }

  void list(Syntax& call, std::string_view end) {
    for (add(call, expression()); !take(end); add(call, expression())) {
      if (!take(",")) here().refuse(std::format("a comma or {} should come here", end));
      if (take(end)) return;
    }
  }

  std::string quoted(char end) {
    std::string content;
    for (std::size_t size = 1; peek(size) != '\0'; content += peek(size++)) {
      if (peek(size) != end || peek(++size) == end) continue;
      advance(size);
      return content;
    }
    here().refuse(std::format("this lacks its closing {}", end));
  }

  std::string run_of(std::size_t size) {
    std::string run(text_.substr(at_, size));
    advance(size);
    return run;
  }

  std::string name() {
    if (peek() == '"' || peek() == '[') return quoted(peek() == '[' ? ']' : '"');
    std::size_t size = 0;
    while (is_letter(peek(size)) || (size > 0 && peek(size) == '.')) ++size;
    if (size == 0) here().refuse("a column or a value should come here");
    return run_of(size);
  }

  std::string number() {
    std::size_t size = 0;
    while (is_letter(peek(size)) || peek(size) == '.' ||
           (std::string_view("+-").contains(peek(size)) && (peek(size - 1) | ' ') == 'e'))
      ++size;
    return run_of(size);
  }

  Syntax choice(const Syntax& place) {
    const bool has_subject = !take("when");
    Syntax result = call(place, has_subject ? "case of" : "case");
    if (has_subject) {
      add(result, expression());
      expect("when");
    }
    for (bool has_more = true; has_more; has_more = take("when")) {
      add(result, expression());
      expect("then");
      add(result, expression());
    }
    add(result, take("else") ? expression() : call(place, "null"));
    expect("end");
    return result;
  }

  Syntax function(const Syntax& place, const std::string& name) {
    Syntax result = call(place, name);
    if (take("distinct")) result.name += "_distinct";
    if (name == "count" && take("*")) {
      expect(")");
    } else if (!take(")")) {
      list(result, ")");
    }
    if (!take("over")) return result;
    expect("(");
    result = call(place, "over", std::move(result));
    list(result, ")");
    return result;
  }

  Syntax value() {
    Syntax place = here();
    const auto leaf = [&](Form form, std::string content) {
      place.form = form;
      place.name = std::move(content);
      return place;
    };
    if (take("(")) {
      Syntax inner = expression();
      expect(")");
      return inner;
    }
    if (peek() == '\'') return leaf(Form::text, quoted('\''));
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1))))
      return leaf(Form::number, number());
    if (!is_letter(peek())) return leaf(Form::column, name());
    const std::string word = name();
    const std::string lower = boost::to_lower_copy(word);
    if (lower == "case") return choice(place);
    if (take("(")) return function(place, lower);
    if (lower == "null" || lower == "none") return call(place, "null");
    if (lower == "true" || lower == "false") return call(place, lower);
    if ((lower == "date" || lower == "timestamp") && peek() == '\'')
      return call(place, lower, value());
    return leaf(Form::column, word);
  }

  std::string_view text_;
  std::string_view part_;
  std::size_t at_ = 0;
  std::size_t position_ = 1;
  std::size_t nesting_ = 0;
};

}  // namespace

bool Syntax::means(const Syntax& other) const {
  return form == other.form &&
         (form == Form::column ? boost::iequals(name, other.name) : name == other.name) &&
         std::ranges::equal(arguments, other.arguments, &Syntax::means);
}

std::optional<std::int64_t> Syntax::whole_number() const {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  return form == Form::number && error == std::errc() && *end == '\0' ? std::optional(number)
                                                                      : std::nullopt;
}

void Syntax::refuse(std::string_view fault) const {
  throw Invalid(std::format("{}, at character {}: {}", part, position, fault));
}

Syntax parse_expression(std::string_view text, std::string_view part) {
  Parser parser(text, part);
  Syntax syntax = parser.expression();
  parser.finish();
  return syntax;
}

Item parse_item(std::string_view text, std::string_view part) {
  Parser parser(text, part);
  Item item = parser.item();
  parser.finish();
  return item;
}

}  // namespace dovetail::catalog
