#include "catalog/sources/json/skimmer.h"

#include <array>
#include <format>
#include <utility>
#include "catalog/model/failure.h"

namespace dovetail::catalog::json {
namespace {

constexpr std::size_t buffer_bytes = 128 << 10;

constexpr auto table_of(std::string_view bytes) {
  std::array<bool, 256> table{};
  for (const char c : bytes) table[static_cast<unsigned char>(c)] = true;
  return table;
}

constexpr auto ends_text = table_of("\"\\");
constexpr auto matters_inside = table_of("\"[]{}\n");
constexpr auto ends_scalar = table_of("\"[]{},: \t\r\n");

}  // namespace

struct Skimmer::Progress {
  std::uint64_t depth = 0;
  bool in_text = false;
  bool escaped = false;
};

bool Skimmer::refill() {
  buffer_offset_ += buffer_.size();
  at_ = 0;
  buffer_.resize(text_.at_most(buffer_offset_, buffer_bytes));
  return text_.read(buffer_offset_, buffer_) > 0;
}

char Skimmer::peek() {
  for (; at_ < buffer_.size() || refill(); ++at_) {
    const char c = buffer_[at_];
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') return c;
    line_ += c == '\n' ? 1 : 0;
  }
  return 0;
}

bool Skimmer::skip(char expected) {
  if (peek() != expected) return false;
  ++at_;
  return true;
}

// Returns whether the value ends within the buffer.
bool Skimmer::advance(Progress& progress) {
  const auto run_to = [this](const std::array<bool, 256>& stops) {
    std::size_t at = at_;
    while (at < buffer_.size() && !stops[static_cast<unsigned char>(buffer_[at])]) ++at;
    return (at_ = at) < buffer_.size();
  };
  if (progress.depth == 0 && !progress.in_text) return run_to(ends_scalar);
  while (at_ < buffer_.size()) {
    if (std::exchange(progress.escaped, false)) ++at_;
    if (!run_to(progress.in_text ? ends_text : matters_inside)) return false;
    switch (buffer_[at_++]) {
      case '\\':
        progress.escaped = true;
        break;
      case '"':
        progress.in_text = !progress.in_text;
        break;
      case '\n':
        ++line_;
        break;
      case '[':
      case '{':
        ++progress.depth;
        break;
      default:
        --progress.depth;
    }
    if (progress.depth == 0 && !progress.in_text) return true;
  }
  return false;
}

void Skimmer::pass(std::string* copy) {
  const char first = peek();
  if (first == 0) fail("it ends too early");
  if (std::string_view("]},:").contains(first)) fail("a value is missing");
  Progress progress{.depth = first == '[' || first == '{' ? 1U : 0U, .in_text = first == '"'};
  const std::uint64_t start = offset();
  const std::uint64_t first_line = line_;
  for (std::size_t from = at_++;; from = 0) {
    const bool has_ended = advance(progress);
    if (copy != nullptr) copy->append(buffer_, from, at_ - from);
    if (copy != nullptr && offset() - start > max_record_bytes)
      throw Failure(
          std::format("the record on line {} is longer than the limit of 32 MiB", first_line));
    if (has_ended) return;
    if (refill()) continue;
    if (progress.depth > 0 || progress.in_text)
      throw Failure(std::format(
          "a bracket or quote that is opened on line {} or below is never closed", first_line));
    return;
  }
}

bool Skimmer::has_member(char closer, bool is_first) {
  const bool has_comma = !is_first && skip(',');
  if (skip(closer)) return false;
  if (!is_first && !has_comma) fail(peek() == 0 ? "it ends too early" : "a comma is missing");
  return true;
}

void Skimmer::fail(std::string_view what) const {
  throw Failure(std::format("it is not valid JSON: on line {}, {}", line_, what));
}

}  // namespace dovetail::catalog::json
