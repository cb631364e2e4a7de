#pragma once

#include <algorithm>
#include <boost/describe/enum.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace dovetail::catalog {

// How a delimited text file is written.
struct Dialect {
  char delimiter = ',';
  char quote = '"';
  bool header = true;
  std::uint64_t preamble_rows = 0;  // Lines above the header.
  std::string encoding = "UTF-8";
  char escape = '"';
  std::uint64_t footer_rows = 0;

  bool operator==(const Dialect&) const = default;
};

// A row that could not be read. The reason never quotes the row.
struct Rejection {
  std::uint64_t line = 0;  // Where the row starts, from 1.
  std::string reason;
};

// What a delimited file holds that some other readers of it would take differently.
enum class Quirk : std::uint8_t {
  byte_order_mark,
  non_ascii,
  crlf,  // Some line ends in it.
  lf,
  cr,
  line_break_in_field,
  stray_quote,  // Inside a field, or with text after it.
  empty_line,
  uneven_row,  // With more or fewer fields than the table, or its header again.

  rewritten,  // Its rows are not its bytes as they stand: it is packed, recoded, tidied or cut.
  not_utf8,   // Further down than where its encoding was judged.
  blank_row,  // Of delimiters alone.
};

struct Quirks {
  std::uint32_t bits = 0;

  void add(Quirk quirk) { bits |= 1U << std::to_underlying(quirk); }
  [[nodiscard]] bool has(Quirk quirk) const { return (bits >> std::to_underlying(quirk) & 1) != 0; }
};

// Ways of writing values, beside the plain one.
BOOST_DEFINE_FIXED_ENUM_CLASS(Notation, std::uint8_t, decimal_point,  // `$1,234.50`, `(12)`, `5%`
                              decimal_comma,                          // `1.234,50 €`
                              day_first,    // `31/01/2024`, and dates that name their month
                              month_first,  // `1/31/2024 3:05 PM`
                              truth_words)  // `Y` and `N`

struct ColumnNotation {
  std::string column;
  Notation notation = Notation::decimal_point;
  std::string unit;           // The currency or percent sign beside its numbers.
  std::uint64_t misfits = 0;  // Values that were read as nulls, since they are not written so.
};

// What a reader noticed on its way through a resource.
struct Reading {
  std::uint64_t bytes = 0;
  std::optional<Dialect> dialect;
  std::uint64_t rejected_rows = 0;
  std::vector<Rejection> rejections;  // The first few, in file order.
  std::vector<std::string> warnings;
  Quirks quirks;
  std::vector<std::string> header;  // Its cells as they are written, less the spaces around them.
  bool header_in_doubt = false;     // It may be a row of data.
  std::uint64_t next_line =
      0;  // Where rows that are added to the file will begin; 0 if that is not sure.
  std::uint64_t epoch = 0;  // Stays the same for as long as rows are only added at the end.

  std::vector<ColumnNotation> notations;  // That were found out, and not set.
  bool is_approximate = false;            // Updates and deletes may have been missed.

  static constexpr std::size_t most_rejections = 20;

  // Of further rows, or of a further file.
  void add(const Reading& more) {
    bytes += more.bytes;
    rejected_rows += more.rejected_rows;
    for (const Rejection& rejection : more.rejections) {
      if (rejections.size() < most_rejections) rejections.push_back(rejection);
    }
    for (const std::string& warning : more.warnings) {
      if (!std::ranges::contains(warnings, warning)) warnings.push_back(warning);
    }
    quirks.bits |= more.quirks.bits;
  }
};

}  // namespace dovetail::catalog
