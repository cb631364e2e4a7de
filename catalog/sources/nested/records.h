#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace dovetail::catalog::nested {

// The JSON texts of some records, in one buffer. A byte before and after each is free for use.
struct Records {
  struct Record {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint64_t line = 0;
  };

  static constexpr std::size_t padding = 64;  // After the last one.

  std::string bytes;
  std::vector<Record> all;
  std::uint64_t first_number = 1;
  bool are_entries = false;  // Each is a key and its value.

  // Makes one array or object of a run of them, and returns that.
  std::string_view enclose(std::span<const Record> run) {
    for (std::size_t index = 1; index < run.size(); ++index) {
      bytes[run[index - 1].end] = ',';
      for (std::size_t gap = run[index - 1].end + 1; gap < run[index].begin; ++gap)
        bytes[gap] = ' ';
    }
    bytes[run.front().begin - 1] = are_entries ? '{' : '[';
    bytes[run.back().end] = are_entries ? '}' : ']';
    return {&bytes[run.front().begin - 1], run.back().end - run.front().begin + 2};
  }
};

}  // namespace dovetail::catalog::nested
