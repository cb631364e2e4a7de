#include "catalog/sources/nested/surveyor.h"

#include <algorithm>
#include "catalog/model/column_names.h"
#include "catalog/model/failure.h"
#include "catalog/sources/columns.h"
#include "catalog/sources/nested/json_walk.h"

namespace dovetail::catalog::nested {
namespace {

constexpr std::size_t most_new_keys = 500'000;  // In one block.
constexpr std::size_t most_bad_records = 1'000'000;

// Python writes NaN and Infinity, though JSON has neither.
[[gnu::always_inline]] inline void note_scalar(std::string_view token, ondemand::value value,
                                               Node& node, bool escapes) {
  if (token.front() == '"') {
    // Left unread, a text before a colon would be skipped as a key.
    if (const auto error = escapes && token.contains('\\') ? value.get_string(true).error()
                                                           : value.get_raw_json_string().error())
      throw simdjson::simdjson_error(error);
    node.has_words = true;
  } else if (token.back() >= '0' && token.back() <= '9') {
    // A bit for what makes a fraction, and one for what no number holds.
    static constexpr auto kinds = [] {
      std::array<std::uint8_t, 256> table{};
      table.fill(2);
      for (const char c : std::string_view("0123456789+-")) table[c] = 0;
      for (const char c : std::string_view(".eE")) table[c] = 1;
      return table;
    }();
    unsigned seen = 0;
    for (const unsigned char c : token) seen |= kinds[c];
    if (seen > 1) throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
    node.has_fractions |= seen == 1;
  } else if (token == "null") {
    return;
  } else if (token == "true" || token == "false") {
    node.has_words = true;
  } else if (token != "NaN" && token != "Infinity" && token != "-Infinity") {
    throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
  }
  ++node.scalars;
}

const char* reason_for(simdjson::error_code error) {
  if (error == simdjson::DEPTH_ERROR) return "it nests deeper than the limit of 64 levels";
  if (error == simdjson::UTF8_ERROR) return "it is not UTF-8 text";
  if (error == simdjson::UNESCAPED_CHARS || error == simdjson::UNCLOSED_STRING)
    return "a text in it is not closed, or holds a raw line break or tab";
  return "it is not valid JSON: look for a missing bracket, a spare comma or a comment";
}

}  // namespace

class Surveyor::Walk {
 public:
  Node shape_of(Records& records, std::span<const Records::Record> run) {
    Node root{};
    keys_ = 0;
    // Records are numbered in order, and so are the keys that each is first to have.
    std::uint64_t number = records.first_number + (run.data() - records.all.data());
    each_record(
        parser_, records, run, [&](ondemand::value value, std::string_view /*key*/, bool escapes) {
          escapes_ = escapes;
          place_ = number++ << 24;
          token_of(value).front() == '[' && !records.are_entries ? take_positions(value, root)
                                                                 : take(value, root, 0);
          if (root.fields.size() > max_columns)
            throw Failure("its records have more keys than the limit of 20,000 columns");
        });
    return root;
  }

 private:
  [[gnu::always_inline]] void take(ondemand::value value, Node& node, int depth) {
    const std::string_view token = token_of(value);
    if (token.front() != '{' && token.front() != '[')
      return note_scalar(token, value, node, escapes_);
    if (depth == max_depth) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    token.front() == '{' ? take_object(value, node, depth + 1) : take_array(value, node, depth + 1);
  }

  void take_object(ondemand::value value, Node& node, int depth) {
    ++node.objects;
    std::size_t next = 0;
    each_field(value, [&] [[gnu::always_inline]] (ondemand::field & field) {
      ++node.members;
      const std::string_view key = key_of(field, escapes_);
      take(field.value(), node.entry ? *node.entry : field_of(node, key, next), depth);
      if (depth > 1) node.fold_if_crowded();
    });
  }

  void take_array(ondemand::value value, Node& node, int depth) {
    std::uint64_t length = 0;
    for (ondemand::value item : value.get_array()) {
      take(item, node.items(), depth);
      ++length;
    }
    ++node.arrays;
    node.shortest = std::min(node.shortest, length);
    node.longest = std::max(node.longest, length);
  }

  void take_positions(ondemand::value value, Node& node) {
    ++node.objects;
    std::size_t next = 0;
    for (std::size_t index = 0; ondemand::value item : value.get_array())
      take(item, field_of(node, numbered_column(index++), next), 1);
  }

  [[gnu::always_inline]] Node& field_of(Node& node, std::string_view key, std::size_t& next) {
    if (Node* known = node.find(key, next)) [[likely]]
      return *known;
    if (++keys_ > most_new_keys)
      throw Failure("a few of its records have more than the limit of 500,000 different keys");
    Node& field = node.add_field(key);
    field.first_seen = place_++;
    return field;
  }

  ondemand::parser parser_;
  std::uint64_t place_ = 0;
  std::size_t keys_ = 0;
  bool escapes_ = false;
};

Surveyor::Surveyor() : walk_(std::make_unique<Walk>()) {}
Surveyor::~Surveyor() = default;

void Surveyor::add(Records& records) {
  // Halving finds the bad ones, and keeps what they seem to hold out of the shape.
  std::vector<std::span<const Records::Record>> runs{records.all};
  while (!runs.empty() && !records.all.empty()) {
    const auto run = runs.back();
    runs.pop_back();
    try {
      shape.merge(walk_->shape_of(records, run));
    } catch (const simdjson::simdjson_error& error) {
      if (run.size() > 1) {
        runs.insert(runs.end(), {run.subspan(run.size() / 2), run.first(run.size() / 2)});
        continue;
      }
      bad_records.push_back(records.first_number + (run.data() - records.all.data()));
      if (rejections.size() < Reading::most_rejections)
        rejections.emplace_back(run.front().line, reason_for(error.error()));
    }
  }
  if (shape.fields.size() > max_columns)
    throw Failure("its records have more keys than the limit of 20,000 columns");
  if (bad_records.size() > most_bad_records)
    throw Failure("more than a million of its records are not JSON");
}

}  // namespace dovetail::catalog::nested
