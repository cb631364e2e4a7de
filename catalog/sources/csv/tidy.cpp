#include "catalog/sources/csv/tidy.h"

#include <utility>
#include "catalog/sources/input/text.h"
#include "catalog/values/text.h"

namespace dovetail::catalog::csv {
namespace {

class Tidier {
 public:
  Tidier(Stream text, const Syntax& syntax, const Habits& habits)
      : text_(std::move(text)), syntax_(syntax), habits_(habits) {}

  std::string_view operator()() {
    out_.clear();
    while (out_.empty() && text_) {
      const std::string_view piece = text_();
      for (const char c : piece) take(c);
      if (!piece.empty()) continue;
      if (state_ == State::after_quote) out_ += syntax_.quote;
      if (after_backslash_) bare_ += '\\';
      end_bare_field();
      text_ = nullptr;
    }
    return out_;
  }

 private:
  enum class State : std::uint8_t { before_field, bare, quoted, after_quote };

  [[nodiscard]] bool ends_field(char c) const {
    return c == syntax_.delimiter || c == syntax_.newline || c == '\r';
  }

  void take(char c) {
    if (state_ == State::after_quote && take_after_quote(c)) return;
    if (state_ == State::before_field && take_before_field(c)) return;
    if (std::exchange(after_backslash_, false)) {
      const bool escapes = c == '\\' || c == syntax_.quote || c == syntax_.delimiter;
      if (escapes) return add(c);
      add('\\');
    }
    if (c == '\\' && habits_.backslashes) {
      after_backslash_ = true;
    } else if (state_ == State::quoted && c == syntax_.quote) {
      state_ = State::after_quote;
    } else if (state_ == State::bare && ends_field(c)) {
      end_bare_field();
      out_ += c;
      state_ = State::before_field;
    } else {
      add(c);
    }
  }

  // Each returns whether that was all there is to do.
  bool take_before_field(char c) {
    if (c == ' ' && habits_.padding) return true;
    state_ = c == syntax_.quote ? State::quoted : State::bare;
    if (state_ == State::quoted) out_ += c;
    return state_ == State::quoted;
  }

  bool take_after_quote(char c) {
    const bool closes = ends_field(c) || (c != syntax_.quote && !habits_.bare_quotes);
    out_.append(closes ? 1 : 2, syntax_.quote);
    state_ = closes ? State::bare : State::quoted;
    // Where quotes are not doubled, the second of two may close the field.
    return c == syntax_.quote && !habits_.bare_quotes;
  }

  void add(char c) {
    if (state_ == State::quoted) {
      out_.append(c == syntax_.quote ? 2 : 1, c);
      return;
    }
    bare_ += c;
    if (bare_.size() > max_record_bytes) end_bare_field();
  }

  void end_bare_field() {
    const bool needs_quotes = bare_.contains(syntax_.delimiter) || bare_.starts_with(syntax_.quote);
    out_ += needs_quotes ? enclosed(bare_, syntax_.quote) : bare_;
    bare_.clear();
  }

  Stream text_;
  Syntax syntax_;
  Habits habits_;
  State state_ = State::before_field;
  bool after_backslash_ = false;
  std::string bare_;  // A field without quotes, which may turn out to need them.
  std::string out_;
};

}  // namespace

Stream tidy(Stream text, const Syntax& syntax, const Habits& habits) {
  if (habits == Habits()) return text;
  return Tidier(std::move(text), syntax, habits);
}

}  // namespace dovetail::catalog::csv
