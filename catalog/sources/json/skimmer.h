#pragma once

#include "catalog/sources/input/text.h"

namespace dovetail::catalog::json {

// Moves through a JSON text of any size by its brackets and quotes alone. What it passes is checked
// when it is parsed. Throws Failure.
class Skimmer {
 public:
  Skimmer(const Input& input, std::uint64_t offset, std::uint64_t line)
      : text_(input), buffer_offset_(offset), line_(line) {}

  // The next byte that is not a space, or 0 at the end.
  char peek();

  // Moves past that byte, if it is this one.
  bool skip(char expected);

  // Moves past a value or a key, and appends it to `copy`, if there is one.
  void pass(std::string* copy = nullptr);

  // Moves past the comma after a member, or else past `closer`. Returns whether a member follows.
  bool has_member(char closer, bool is_first);

  [[nodiscard]] std::uint64_t offset() const { return buffer_offset_ + at_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }

  [[noreturn]] void fail(std::string_view what) const;

 private:
  struct Progress;

  bool refill();
  bool advance(Progress& progress);

  Text text_;
  std::string buffer_;
  std::size_t at_ = 0;
  std::uint64_t buffer_offset_;
  std::uint64_t line_;
};

}  // namespace dovetail::catalog::json
