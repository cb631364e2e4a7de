#include "catalog/sources/nested/tables.h"

#include <arrow/type.h>
#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <deque>
#include <ranges>
#include <set>
#include "catalog/model/failure.h"
#include "catalog/sources/columns.h"
#include "catalog/values/arrow_cells.h"

namespace dovetail::catalog::nested {
namespace {

using Holds = Table::Holds;

constexpr const char* row_key = "_row";
constexpr const char* parent_key = "_parent";

// Coordinates, ranges and series of measures are one value each, and so is what is always empty.
bool is_one_value(const Node& node) {
  if (node.arrays == 0) return node.objects > 0 && node.fields.empty() && !node.entry;
  if (!node.item || node.item->arrays > 0) return true;
  const Node& item = *node.item;
  if (item.objects > 0) return false;
  const bool is_tuple = node.arrays > 1 && node.shortest == node.longest && node.longest > 1;
  return item.scalars == 0 || (!item.has_words && (item.has_fractions || is_tuple));
}

// Goes level by level, so that only the deepest are left out past the limit.
class Planner {
 public:
  Planner(Tables& tables, const Planning& planning) : tables_(tables), flatten_(planning.flatten) {
    add_table(tables.root, {.part = planning.part}, planning.are_entries);
    tables.root.is_row = true;
  }

  void plan() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      Node& row = *waiting_.front();
      if (row.is_row && (row.scalars > 0 || row.arrays > 0 || row.entry || row.fields.empty()))
        place_beside_fields(row, row.table, "value");
      for (const auto& field : row.fields) place(*field, row.table, field->key);
    }
    if (tables_.all.size() > 1) add_row_key();
    for (Table& table : tables_.all) name_columns(table);
  }

 private:
  void add_table(Node& row, Table table, bool is_map) {
    row.table = static_cast<int>(tables_.all.size());
    const std::string stem = table.part;
    for (int number = 2; !parts_.insert(boost::to_lower_copy(table.part)).second; ++number)
      table.part = stem + '_' + std::to_string(number);
    table.rows = row.objects + (table.repeats ? row.scalars + row.arrays : 0);
    if (table.parent >= 0)
      table.columns = {{row_key, Holds::row_key}, {parent_key, Holds::parent_key}};
    if (is_map) table.columns.emplace_back("_key", Holds::map_key);
    tables_.all.push_back(std::move(table));
    waiting_.push_back(&row);
  }

  void add_subtable(Node& row, int parent, const std::string& name, bool repeats,
                    bool is_map = false) {
    const Table& above = tables_.all[parent];
    row.is_row = repeats;
    add_table(row,
              {.part = (above.part.empty() ? "" : above.part + '/') + (name.empty() ? "_" : name),
               .parent = parent,
               .levels = above.levels + (repeats ? 1 : 0),
               .repeats = repeats},
              is_map);
  }

  void add_column(Node& node, int table, const std::string& name) {
    auto& columns = tables_.all[table].columns;
    node.owner = table;
    node.column = static_cast<int>(columns.size());
    const Holds scalars = node.is_text ? Holds::text : Holds::any;
    columns.emplace_back(name, node.stays_json && node.scalars == 0 ? Holds::json : scalars);
  }

  void place(Node& node, int table, const std::string& name) {
    place_beside_fields(node, table, name);
    if (node.stays_json || node.fields.empty()) return;
    // A table of nothing but keys would only be in the way.
    const bool only_groups = std::ranges::all_of(node.fields, [](const auto& field) {
      return field->scalars == 0 && field->objects + field->arrays > 0 && !is_one_value(*field);
    });
    if (!flatten_ && !only_groups) return add_subtable(node, table, name, false);
    for (const auto& field : node.fields)
      place(*field, table, name + (flatten_ ? '.' : '/') + field->key);
  }

  // Its scalars, arrays and maps.
  void place_beside_fields(Node& node, int table, const std::string& name) {
    const bool needs_table =
        node.arrays > 0 || node.entry || (!node.fields.empty() && !flatten_ && !node.is_row);
    const bool is_left_out = needs_table && tables_.all.size() > max_subtables;
    if (is_left_out && tables_.warnings.empty())
      tables_.warnings.emplace_back(
          "it has more than 200 subtables, so the deepest stay JSON columns");
    node.stays_json = is_left_out || is_one_value(node);
    if (node.stays_json || node.scalars > 0 || node.objects + node.arrays == 0)
      add_column(node, table, name);
    if (node.stays_json) return;
    if (node.item) add_subtable(*node.item, table, name, true);
    if (node.entry) add_subtable(*node.entry, table, name, true, true);
  }

  // Last, since the columns before it are numbered already.
  void add_row_key() { tables_.all.front().columns.emplace_back(row_key, Holds::row_key); }

  // Generated columns keep their names, whatever the records have.
  static void name_columns(Table& table) {
    std::vector<Table::Column*> order;
    order.reserve(table.columns.size());
    for (Table::Column& column : table.columns) order.push_back(&column);
    std::ranges::stable_partition(order,
                                  [](const auto* column) { return column->holds < Holds::any; });
    auto names = usable_column_names(
        std::ranges::to<std::vector>(order | std::views::transform(&Table::Column::name)));
    for (auto [column, name] : std::views::zip(order, names)) column->name = std::move(name);
  }

  Tables& tables_;
  bool flatten_;
  std::deque<Node*> waiting_;
  std::set<std::string> parts_;
};

void number(Node& node, int& count) {
  node.id = count++;
  for (const auto& field : node.fields) number(*field, count);
  if (node.item) number(*node.item, count);
  if (node.entry) number(*node.entry, count);
}

}  // namespace

Tables plan_tables(Node root, const Planning& planning) {
  Tables tables{std::move(root)};
  if (planning.finds_maps) tables.root.settle();
  number(tables.root, tables.nodes);
  Planner(tables, planning).plan();
  return tables;
}

int Tables::position_of(const std::string& part) const {
  const auto found = std::ranges::find(all, part, &Table::part);
  if (found == all.end()) throw Failure("its file no longer holds it");
  return static_cast<int>(found - all.begin());
}

arrow::FieldVector Tables::fields_of(int table, bool prefixed) const {
  arrow::FieldVector fields;
  for (const auto& [name, holds] : all[table].columns) {
    const bool is_key = holds == Holds::row_key || holds == Holds::parent_key;
    const bool is_path =
        is_key && (prefixed || all[holds == Holds::row_key ? table : all[table].parent].levels > 0);
    if (holds == Holds::json) {
      fields.push_back(declared_field(name, ColumnType::json));
    } else {
      fields.push_back(is_path || holds == Holds::text ? padded_text_field(name)
                                                       : untyped_field(name));
    }
  }
  return fields;
}

std::vector<Content> Tables::contents() const {
  std::vector<Content> contents;
  for (const Table& table : all) {
    contents.push_back({table.part});
    if (table.parent >= 0)
      contents.back().references.push_back({{parent_key}, all[table.parent].part, {row_key}, true});
  }
  return contents;
}

}  // namespace dovetail::catalog::nested
