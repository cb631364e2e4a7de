#include "catalog/sources/json/record_cutter.h"

#include <format>
#include "catalog/model/failure.h"

namespace dovetail::catalog::json {
namespace {

using Kind = Section::Kind;
using nested::Records;

constexpr std::size_t block_bytes = 256 << 10;

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\x1E'; }

}  // namespace

RecordCutter::RecordCutter(const Input& input, const Section& section) : section_(section) {
  if (section.kind == Kind::lines) {
    lines_.emplace(input);
    return;
  }
  json_.emplace(input, section.offset, section.line);
  if (section.kind != Kind::sequence) json_->skip(section.kind == Kind::items ? '[' : '{');
}

bool RecordCutter::fill(Records& records) {
  records.all.clear();
  records.are_entries = section_.kind == Kind::entries;
  while (records.all.empty() && !has_ended_) lines_ ? fill_lines(records) : fill_values(records);
  records.first_number = count_ + 1;
  count_ += records.all.size();
  return !records.all.empty();
}

void RecordCutter::fill_lines(Records& records) {
  Text& text = lines_.value();
  std::string_view lines;
  for (std::size_t wanted = block_bytes; lines.empty() && !has_ended_; wanted *= 2) {
    if (wanted > max_record_bytes)
      throw Failure(std::format("line {} is longer than the limit of 32 MiB", section_.line));
    const std::size_t size = text.at_most(section_.offset, wanted);
    records.bytes.resize(size + 2 + Records::padding);
    lines = {&records.bytes[1], text.read(section_.offset, {&records.bytes[1], size})};
    has_ended_ = size < wanted;
    if (!has_ended_) lines = lines.substr(0, lines.rfind(section_.newline) + 1);
  }
  section_.offset += lines.size();
  for (; !lines.empty(); ++section_.line) {
    std::string_view line = lines.substr(0, lines.find(section_.newline));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    while (!line.empty() && (is_space(line.back()) || line.back() == ',')) line.remove_suffix(1);
    while (!line.empty() && is_space(line.front())) line.remove_prefix(1);
    if (!line.empty())
      records.all.emplace_back(line.begin() - records.bytes.data(),
                               line.end() - records.bytes.data(), section_.line);
  }
}

void RecordCutter::fill_values(Records& records) {
  Skimmer& json = json_.value();
  std::string& bytes = records.bytes = " ";
  while (bytes.size() < block_bytes && has_value()) {
    json.peek();
    Records::Record record{.begin = static_cast<std::uint32_t>(bytes.size()), .line = json.line()};
    json.pass(&bytes);
    if (records.are_entries) {
      if (!json.skip(':')) json.fail("a colon is missing");
      json.pass(&(bytes += ':'));
    }
    record.end = bytes.size();
    records.all.push_back(record);
    bytes += ' ';
  }
  bytes.append(Records::padding, ' ');
}

bool RecordCutter::has_value() {
  Skimmer& json = json_.value();
  if (section_.kind == Kind::sequence) {
    json.skip(',');
    has_ended_ = json.peek() == 0;
    return !has_ended_;
  }
  while (
      !json.has_member(section_.kind == Kind::items ? ']' : '}', std::exchange(is_first_, false))) {
    // Pages that were appended to one file are arrays one after another.
    has_ended_ = !section_.path.empty() || json.peek() == 0;
    if (has_ended_) return false;
    if (!json.skip('[')) json.fail("more follows the end of the records");
    is_first_ = true;
  }
  return true;
}

}  // namespace dovetail::catalog::json
