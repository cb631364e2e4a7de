#include "catalog/sources/nested/filler.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <format>
#include <map>
#include <ranges>
#include "catalog/model/column_names.h"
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

// The rows of one table, as they are gathered.
struct Output {
  bool repeats = false;
  std::size_t rows = 0;
  std::vector<TextColumn> columns;
  std::vector<TextColumn*> by_position;  // In the table; null unless wanted.
  std::vector<std::pair<Table::Holds, TextColumn*>> generated;

  Output(const Table& table, const std::vector<int>& wanted)
      : repeats(table.repeats), columns(wanted.size()), by_position(table.columns.size()) {
    for (auto [position, column] : std::views::zip(wanted, columns)) {
      by_position[position] = &column;
      if (const auto holds = table.columns[position].holds; holds < Table::Holds::any)
        generated.emplace_back(holds, &column);
    }
  }

  Filler::Rows finish(std::string_view text) {
    Filler::Rows finished{static_cast<std::int64_t>(rows)};
    for (TextColumn& column : columns) {
      column.pad_to(rows);
      const bool is_generated = std::ranges::contains(generated | std::views::values, &column);
      finished.columns.push_back(column.finish(is_generated ? "" : text));
    }
    return finished;
  }
};

// What becomes of the values of one node.
struct Route {
  bool is_wanted = false;    // They, or anything below them.
  Output* begins = nullptr;  // Gets a row for each.
  Output* owner = nullptr;   // Of the column.
  TextColumn* column = nullptr;
};

}  // namespace

class Filler::Walk {
 public:
  Walk(const Tables& tables, std::span<const Choice> choices, std::string key_prefix)
      : root_(tables.root), prefix_(std::move(key_prefix)), routes_(tables.nodes) {
    std::map<int, Output*> by_table;
    for (const auto& [table, columns] : choices) {
      by_table[table] = &outputs_.emplace_back(tables.all[table], columns);
      has_keys_ |= !outputs_.back().generated.empty();
    }
    find_routes(root_, by_table);
  }

  void add(Records& records, std::span<const Records::Record> run) {
    clear_if_taken();
    bytes_ = records.bytes.data();
    std::uint64_t number = records.first_number + (run.data() - records.all.data());
    each_record(parser_, records, run,
                [&](ondemand::value value, std::string_view key, bool escapes) {
                  escapes_ = escapes;
                  if (has_keys_) append_number(path_ = prefix_, number++);
                  map_key_ = key;
                  token_of(value).front() == '[' && !records.are_entries ? take_positions(value)
                                                                         : take(value, root_);
                });
  }

  std::vector<Rows> take(const Records& records) {
    clear_if_taken();
    is_taken_ = true;
    const std::string_view text(records.bytes.data(), records.bytes.size() - Records::padding);
    std::vector<Rows> rows;
    rows.reserve(outputs_.size());
    for (Output& output : outputs_) rows.push_back(output.finish(text));
    return rows;
  }

 private:
  bool find_routes(const Node& node, std::map<int, Output*>& by_table) {
    Route route{.begins = by_table[node.table], .owner = by_table[node.owner]};
    if (route.owner != nullptr) route.column = route.owner->by_position[node.column];
    route.is_wanted = route.begins != nullptr || route.column != nullptr;
    for (const auto& field : node.fields) route.is_wanted |= find_routes(*field, by_table);
    if (node.item) route.is_wanted |= find_routes(*node.item, by_table);
    if (node.entry) route.is_wanted |= find_routes(*node.entry, by_table);
    routes_[node.id] = route;
    return route.is_wanted;
  }

  void clear_if_taken() {
    if (!std::exchange(is_taken_, false)) return;
    cells_ = 0;
    for (Output& output : outputs_) {
      output.rows = 0;
      std::ranges::for_each(output.columns, &TextColumn::clear);
    }
  }

  [[gnu::always_inline]] void take(ondemand::value value, const Node& node) {
    const Route& route = routes_[node.id];
    if (!route.is_wanted) return;
    const std::string_view token = token_of(value);
    const char first = token.front();
    if (route.begins != nullptr && (node.is_row || first == '{')) begin_row(*route.begins);
    if (first != '{' && first != '[') return put_scalar(value, token, route);
    if (first == '{' && !node.fields.empty() && (node.is_row || !node.stays_json))
      return take_fields(value, node);
    if (node.stays_json) return put_json(value, route);
    if (first == '[') return take_items(value, node);
    if (node.entry) return take_entries(value, *node.entry);
    if (node.item && node.objects == 0) take_lone_object(value, *node.item);
  }

  void take_fields(ondemand::value value, const Node& node) {
    std::size_t next = 0;
    each_field(value, [&] [[gnu::always_inline]] (ondemand::field & field) {
      const Node& below = known(node.find(key_of(field, escapes_), next));
      take(field.value(), below);
    });
  }

  void take_positions(ondemand::value value) {
    if (Output* main = routes_[root_.id].begins) begin_row(*main);
    std::size_t next = 0;
    for (std::size_t index = 0; ondemand::value item : value.get_array())
      take(item, known(root_.find(numbered_column(index++), next)));
  }

  void take_items(ondemand::value value, const Node& node) {
    std::uint64_t count = 0;
    for (ondemand::value item : value.get_array())
      take_numbered(item, known(node.item.get()), ++count);
  }

  void take_entries(ondemand::value value, const Node& row) {
    std::uint64_t count = 0;
    each_field(value, [&] [[gnu::always_inline]] (ondemand::field & field) {
      map_key_ = key_of(field, escapes_);
      take_numbered(field.value(), row, ++count);
    });
  }

  // A list of one that is written without its brackets.
  void take_lone_object(ondemand::value value, const Node& row) { take_numbered(value, row, 1); }

  [[gnu::always_inline]] void take_numbered(ondemand::value value, const Node& row,
                                            std::uint64_t number) {
    const std::size_t parent_size = path_.size();
    append_number(path_ += '/', number);
    take(value, row);
    path_.resize(parent_size);
  }

  static const Node& known(const Node* node) {
    if (node == nullptr) throw Passing("it changed while it was read");
    return *node;
  }

  void begin_row(Output& output) {
    ++output.rows;
    cells_ += output.columns.size();
    if (cells_ > most_cells)
      throw Failure("a few of its records make more than the limit of 32 million cells");
    for (const auto [holds, column] : output.generated) {
      const std::string_view path = path_;
      const std::string_view parent = output.repeats ? path.substr(0, path.rfind('/')) : path;
      column->add(holds == Table::Holds::map_key   ? map_key_
                  : holds == Table::Holds::row_key ? path
                                                   : parent);
    }
  }

  // Null unless the value is wanted. Of a key that comes twice, the first counts.
  [[gnu::always_inline]] static TextColumn* column_for(const Route& route) {
    TextColumn* column = route.column;
    if (column == nullptr || column->size() >= route.owner->rows) return nullptr;
    if (column->size() + 1 < route.owner->rows) column->pad_to(route.owner->rows - 1);
    return column;
  }

  [[gnu::always_inline]] void put_scalar(ondemand::value value, std::string_view token,
                                         const Route& route) {
    TextColumn* column = token.front() == 'n' ? nullptr : column_for(route);
    if (column == nullptr) return;
    if (token.front() != '"') return column->add_within(bytes_, token);
    const std::string_view text = token.substr(1, token.size() - 2);
    column->add_within(bytes_, escapes_ && text.contains('\\')
                                   ? in_place_of(token, value.get_string(true))
                                   : text);
  }

  void put_json(ondemand::value value, const Route& route) {
    TextColumn* column = column_for(route);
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
  std::string prefix_;
  std::deque<Output> outputs_;
  std::vector<Route> routes_;  // For each node.
  bool has_keys_ = false;
  ondemand::parser parser_;
  char* bytes_ = nullptr;
  std::size_t cells_ = 0;
  bool is_taken_ = false;
  bool escapes_ = false;
  std::string path_;  // The record's number, and the place in each array on the way.
  std::string_view map_key_;
  std::string scratch_;
};

Filler::Filler(const Tables& tables, std::span<const Choice> choices, std::string key_prefix)
    : walk_(std::make_unique<Walk>(tables, choices, std::move(key_prefix))) {}
Filler::Filler(Filler&&) noexcept = default;
Filler::~Filler() = default;

void Filler::add(Records& records, std::span<const Records::Record> run) try {
  if (!run.empty()) walk_->add(records, run);
} catch (const simdjson::simdjson_error&) {
  throw Passing("it changed while it was read");
}

std::vector<Filler::Rows> Filler::take(const Records& records) { return walk_->take(records); }

std::string key_prefix_for(const std::string& locator, const ReadOptions& options) {
  return options.uniform ? std::format("{:012x}-", bytes_key(locator) >> 16) : "";
}

}  // namespace dovetail::catalog::nested
