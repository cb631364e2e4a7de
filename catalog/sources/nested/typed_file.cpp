#include "catalog/sources/nested/typed_file.h"

#include <arrow/array.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <algorithm>
#include <boost/json/serialize.hpp>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/columns.h"
#include "catalog/sources/derived_reader.h"
#include "catalog/sources/nested/filler.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/arrow_text.h"

namespace dovetail::catalog::nested {
namespace {

using arrow::Type;

bool is_list(const arrow::DataType& type) {
  return type.id() == Type::LIST || type.id() == Type::LARGE_LIST || type.id() == Type::MAP ||
         type.id() == Type::FIXED_SIZE_LIST;
}

// As if one record of this type had been surveyed.
void describe(const arrow::DataType& type, Node& node, int depth) {
  if (depth > max_depth) throw Failure("a column nests deeper than the limit of 64 levels");
  if (type.id() == Type::STRUCT) {
    node.objects = 1;
    for (std::size_t next = 0; const auto& field : type.fields()) {
      if (node.find(field->name(), next) == nullptr)
        describe(*field->type(), node.add_field(field->name()), depth + 1);
    }
  } else if (is_list(type)) {
    node.arrays = 1;
    describe(*type.field(0)->type(), node.items(), depth + 1);
  } else {
    node.scalars = 1;
    node.is_text = is_textual(format_of(arrow::Field("", type.GetSharedPtr())).spelling.type);
    node.has_fractions = arrow::is_floating(type.id());
    node.has_words = !arrow::is_numeric(type.id());
  }
}

bool is_nested(const arrow::Field& field) {
  return field.type()->id() == Type::STRUCT || is_list(*field.type());
}

Tables tables_of(const arrow::Schema& schema, const ReadOptions& options) {
  Node root{};
  root.objects = 1;
  for (const auto& field : schema.fields()) {
    if (is_nested(*field)) describe(*field->type(), root.add_field(field->name()), 1);
  }
  return plan_tables(std::move(root),
                     {.flatten = options.overrides.flatten.value_or(false), .finds_maps = false});
}

bool feeds(const Node& node, int table) {
  const auto feeds_too = [table](const auto& below) { return below && feeds(*below, table); };
  return node.table == table || node.owner == table || feeds_too(node.item) ||
         std::ranges::any_of(node.fields, feeds_too);
}

// Nested values go to the filler as JSON. The other columns of the main table stay as they are.
class PartReader final : public DerivedReader {
 public:
  PartReader(OpenTyped open, const Input& input, const arrow::Schema& whole,
             const ReadOptions& options)
      : tables_(tables_of(whole, options)),
        table_(tables_.position_of(input.part)),
        prefix_(key_prefix_for(input.locator, options)) {
    arrow::FieldVector all;
    if (table_ == 0)
      std::ranges::remove_copy_if(whole.fields(), std::back_inserter(all),
                                  [](const auto& field) { return is_nested(*field); });
    const int flat = static_cast<int>(all.size());
    all.append_range(tables_.fields_of(table_, options.uniform));
    const auto names = usable_column_names(arrow::Schema(all).field_names());

    ReadOptions inner = options;
    inner.columns.clear();
    arrow::FieldVector fields;
    for (const int column : select_columns(names, options.columns)) {
      fields.push_back(all[column]->WithName(names[column]));
      are_flat_.push_back(column < flat);
      column < flat ? inner.columns.push_back(names[column]) : filled_.push_back(column - flat);
    }
    for (const auto& field : tables_.root.fields) {
      if (!feeds(*field, table_)) continue;
      keys_.emplace_back(field->key,
                         boost::json::serialize(boost::json::string_view(field->key)) + ':');
      inner.columns.push_back(field->key);
    }
    // To a reader, no columns means all.
    if (inner.columns.empty()) inner.columns.push_back(whole.field(0)->name());
    schema_ = arrow::schema(fields);
    inner_ = open(input, inner);
  }

  [[nodiscard]] Reading reading() const override {
    Reading reading = inner_->reading();
    reading.warnings = tables_.warnings;
    return reading;
  }

 protected:
  Step new_step() override {
    return [this, filler = Filler(tables_, std::array{Choice{table_, filled_}}, prefix_),
            records = Records()](Batch& batch) mutable {
      write_records(batch, records);
      filler.add(records, records.all);
      const Filler::Rows rows = filler.take(records).front();
      arrow::ArrayDataVector columns;
      int flat = 0;
      for (std::size_t filled = 0; const bool is_flat : are_flat_)
        columns.push_back(is_flat ? batch.rows->column_data(flat++) : rows.columns[filled++]);
      batch.rows = arrow::RecordBatch::Make(schema_, rows.count, std::move(columns));
    };
  }

 private:
  void write_records(const Batch& batch, Records& records) const {
    arrow::ArrayVector arrays;
    for (const auto& [name, key] : keys_) arrays.push_back(batch.rows->GetColumnByName(name));
    records.first_number = batch.first_row + 1;
    records.all.clear();
    std::string& text = records.bytes = " ";
    for (std::int64_t row = 0; row < batch.rows->num_rows(); ++row) {
      const std::size_t begin = text.size();
      text += '{';
      for (const auto [key, array] : std::views::zip(keys_, arrays)) {
        if (array->IsValid(row))
          append_text(*array, row,
                      text.append(text.size() > begin + 1 ? "," : "").append(key.second));
      }
      text += "} ";
      if (text.size() > INT32_MAX)
        throw Failure("a few rows hold more than 2 GiB of nested values");
      records.all.emplace_back(begin, text.size() - 1);
    }
    text.append(Records::padding, ' ');
  }

  Tables tables_;
  int table_;
  std::string prefix_;
  std::vector<bool> are_flat_;  // For each of its columns.
  std::vector<int> filled_;
  std::vector<std::pair<std::string, std::string>> keys_;  // Of the nested columns, and in JSON.
};

bool has_nested(const arrow::Schema& schema) {
  return std::ranges::any_of(schema.fields(), [](const auto& field) { return is_nested(*field); });
}

// A packed file is unpacked once.
Input in_one_piece(Input input) {
  input.file = input.whole();
  return input;
}

}  // namespace

std::vector<Content> list_parts(OpenTyped open, const Input& input, const ReadOptions& options) {
  const auto schema = open(input, {.uniform = true})->schema();
  return has_nested(*schema) ? tables_of(*schema, options).contents() : std::vector<Content>(1);
}

std::unique_ptr<Reader> open_part(OpenTyped open, const Input& input, const ReadOptions& options) {
  const Input whole = in_one_piece(input);
  auto reader = open(whole, {.uniform = options.uniform});
  if (has_nested(*reader->schema()) || !input.part.empty())
    return std::make_unique<PartReader>(open, whole, *reader->schema(), options);
  return options.columns.empty() ? std::move(reader) : open(whole, options);
}

}  // namespace dovetail::catalog::nested
