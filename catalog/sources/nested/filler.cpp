#include "catalog/sources/nested/filler.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/nested/json_walk.h"
#include "catalog/values/keys.h"
#include "catalog/values/text_column.h"

namespace dovetail::catalog::nested {
namespace {

constexpr std::size_t most_cells = 32 << 20;  // Of one batch.

void append_number(std::string& text, std::uint64_t number) {
  std::array<char, 20> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

}  // namespace

class Filler::Walk {
 public:
  Walk(const Tables& tables, int table, const std::vector<int>& columns, std::string key_prefix)
      : root_(tables.root),
        table_(table),
        repeats_(tables.all[table].repeats),
        prefix_(std::move(key_prefix)),
        slots_(tables.all[table].columns.size()),
        columns_(columns.size()),
        wanted_(tables.nodes) {
    for (auto [column, values] : std::views::zip(columns, columns_)) {
      slots_[column] = &values;
      if (const auto holds = tables.all[table].columns[column].holds; holds < Table::Holds::any)
        generated_.emplace_back(holds, &values);
    }
    mark_wanted(root_);
  }

  void add(Records& records, std::span<const Records::Record> run) {
    if (std::exchange(is_taken_, false)) std::ranges::for_each(columns_, &TextColumn::clear);
    bytes_ = records.bytes.data();
    std::uint64_t number = records.first_number + (run.data() - records.all.data());
    each_record(parser_, records, run,
                [&](ondemand::value value, std::string_view key, bool escapes) {
                  escapes_ = escapes;
                  if (!generated_.empty()) append_number(path_ = prefix_, number++);
                  map_key_ = key;
                  token_of(value).front() == '[' && !records.are_entries ? take_positions(value)
                                                                         : take(value, root_);
                });
  }

  Rows take(const Records& records) {
    Rows rows{static_cast<std::int64_t>(rows_)};
    for (TextColumn& column : columns_) {
      if (is_taken_) column.clear();
      column.pad_to(rows_);
      const bool is_generated = std::ranges::contains(generated_ | std::views::values, &column);
      rows.columns.push_back(
          column.finish(is_generated ? ""
                                     : std::string_view(records.bytes)
                                           .substr(0, records.bytes.size() - Records::padding)));
    }
    rows_ = 0;
    is_taken_ = true;
    return rows;
  }

 private:
  bool mark_wanted(const Node& node) {
    bool wanted = node.table == table_ || (node.owner == table_ && slots_[node.column] != nullptr);
    for (const auto& field : node.fields) wanted |= mark_wanted(*field);
    if (node.item) wanted |= mark_wanted(*node.item);
    if (node.entry) wanted |= mark_wanted(*node.entry);
    wanted_[node.id] = static_cast<char>(wanted);
    return wanted;
  }

  [[gnu::always_inline]] void take(ondemand::value& value, const Node& node) {
    if (wanted_[node.id] == 0) return;
    const std::string_view token = token_of(value);
    const char first = token.front();
    if (node.table == table_ && (node.is_row || first == '{')) begin_row();
    if (first != '{' && first != '[') return put_scalar(value, token, node);
    if (first == '{' && !node.fields.empty() && (node.is_row || !node.stays_json))
      return take_fields(value, node);
    if (node.stays_json) return put_json(value, node);
    take_repeated(value, node, first == '[');
  }

  void take_fields(ondemand::value& value, const Node& node) {
    std::size_t next = 0;
    for (ondemand::field field : value.get_object())
      take(field.value(), known(node.find(key_of(field, escapes_), next)));
  }

  void take_positions(ondemand::value& value) {
    if (table_ == 0) begin_row();
    std::size_t next = 0;
    for (std::size_t index = 0; ondemand::value item : value.get_array())
      take(item, known(root_.find(positional_name(index++), next)));
  }

  void take_repeated(ondemand::value& value, const Node& node, bool is_array) {
    const std::size_t parent_size = path_.size();
    std::uint64_t count = 0;
    const auto take_one = [&](ondemand::value& each, const Node& row) {
      append_number(path_ += '/', ++count);
      take(each, row);
      path_.resize(parent_size);
    };
    if (is_array) {
      for (ondemand::value item : value.get_array()) take_one(item, known(node.item.get()));
    } else if (node.entry) {
      for (ondemand::field field : value.get_object()) {
        map_key_ = key_of(field, escapes_);
        take_one(field.value(), *node.entry);
      }
    } else if (node.item && node.objects == 0) {
      take_one(value, *node.item);
    }
  }

  static const Node& known(const Node* node) {
    if (node == nullptr) throw Passing("it changed while it was read");
    return *node;
  }

  void begin_row() {
    if (++rows_ * columns_.size() > most_cells)
      throw Failure("a few of its records make more than the limit of 32 million cells");
    for (const auto [holds, column] : generated_) {
      const std::string_view path = path_;
      const std::string_view parent = repeats_ ? path.substr(0, path.rfind('/')) : path;
      column->add(holds == Table::Holds::map_key   ? map_key_
                  : holds == Table::Holds::row_key ? path
                                                   : parent);
    }
  }

  // Null unless the value is wanted. Of a key that comes twice, the first counts.
  [[gnu::always_inline]] TextColumn* column_for(const Node& node) {
    TextColumn* column = node.owner == table_ ? slots_[node.column] : nullptr;
    if (column == nullptr || column->size() >= rows_) return nullptr;
    if (column->size() + 1 < rows_) column->pad_to(rows_ - 1);
    return column;
  }

  [[gnu::always_inline]] void put_scalar(ondemand::value& value, std::string_view token,
                                         const Node& node) {
    TextColumn* column = token.front() == 'n' ? nullptr : column_for(node);
    if (column == nullptr) return;
    if (token.front() != '"') return column->add_within(bytes_, token);
    const std::string_view text = token.substr(1, token.size() - 2);
    column->add_within(bytes_, escapes_ && text.contains('\\')
                                   ? in_place_of(token, value.get_string(true))
                                   : text);
  }

  void put_json(ondemand::value& value, const Node& node) {
    TextColumn* column = column_for(node);
    if (column == nullptr) return;
    const std::string_view written = value.raw_json();
    scratch_.resize(written.size() + Records::padding);
    std::size_t size = 0;
    if (const auto error = simdjson::minify(written.begin(), written.size(), scratch_.data(), size))
      throw simdjson::simdjson_error(error);
    column->add_within(bytes_, in_place_of(written, {scratch_.data(), size}));
  }

  // The parser has passed `written`, which is never the shorter one.
  std::string_view in_place_of(std::string_view written, std::string_view text) {
    char* place = bytes_ + (written.begin() - bytes_);
    return {place, text.copy(place, written.size())};
  }

  const Node& root_;
  int table_;
  bool repeats_;
  std::string prefix_;
  std::vector<TextColumn*> slots_;  // For each of the table's columns.
  std::vector<TextColumn> columns_;
  std::vector<std::pair<Table::Holds, TextColumn*>> generated_;
  std::vector<char> wanted_;  // For each node: whether anything at or below it is.
  ondemand::parser parser_;
  char* bytes_ = nullptr;
  std::size_t rows_ = 0;
  bool is_taken_ = false;
  bool escapes_ = false;
  std::string path_;  // The record's number, and the place in each array on the way.
  std::string_view map_key_;
  std::string scratch_;
};

Filler::Filler(const Tables& tables, int table, const std::vector<int>& columns,
               std::string key_prefix)
    : walk_(std::make_unique<Walk>(tables, table, columns, std::move(key_prefix))) {}
Filler::Filler(Filler&&) noexcept = default;
Filler::~Filler() = default;

void Filler::add(Records& records, std::span<const Records::Record> run) try {
  if (!run.empty()) walk_->add(records, run);
} catch (const simdjson::simdjson_error&) {
  throw Passing("it changed while it was read");
}

Filler::Rows Filler::take(const Records& records) { return walk_->take(records); }

std::string key_prefix_for(const std::string& locator, const ReadOptions& options) {
  return options.uniform ? std::format("{:012x}-", bytes_key(locator) >> 16) : "";
}

}  // namespace dovetail::catalog::nested
