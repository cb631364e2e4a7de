#include "catalog/sources/rewrite.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <algorithm>
#include <atomic>
#include <deque>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/columns.h"
#include "catalog/sources/derived_reader.h"
#include "catalog/values/arrow_cells.h"
#include "catalog/values/notation.h"
#include "catalog/values/parse.h"
#include "catalog/values/text.h"
#include "catalog/values/text_column.h"

namespace dovetail::catalog {
namespace {

// What becomes of the values of one column.
struct Rule {
  int column = 0;
  std::string name;
  CellFormat format;
  std::optional<ColumnType> type;
  std::optional<Notation> notation;
  std::optional<std::string> unit;  // The only one allowed, where the notation was found out.

  [[nodiscard]] bool changes_values() const { return type || notation; }
};

Notation usual_notation(ColumnType type) {
  if (type == ColumnType::boolean) return Notation::truth_words;
  return is_temporal(type) ? Notation::day_first : Notation::decimal_point;
}

// Spelled so that a column of such values gets the type.
std::optional<std::string> spelled_as(ColumnType type, const Scalar& value) {
  if (type == ColumnType::boolean)
    return value.kind == Kind::boolean ? std::optional(spell(value, {type})) : std::nullopt;
  if (is_temporal(type)) {
    if (!value.is_temporal() || (value.kind == Kind::time && type != ColumnType::time))
      return std::nullopt;
    return spell(value, {type, value.kind == Kind::zoned_timestamp});
  }
  if (value.kind == Kind::non_finite && type == ColumnType::float_)
    return std::format("{}", value.real);
  if (!value.is_exact_number() && (value.kind != Kind::real || type != ColumnType::float_))
    return std::nullopt;
  const std::string digits = spell(value, {type});
  if (type == ColumnType::float_) return digits.contains('e') ? digits : digits + "e0";
  if (type == ColumnType::decimal) return digits.contains('.') ? digits : digits + ".0";
  return digits.contains('.') ? std::nullopt : std::optional(digits);
}

// Empty for a null, and nothing for a misfit.
std::optional<std::string> rewritten(std::string_view text, const Rule& rule) {
  text = trimmed(text);
  if (rule.type == ColumnType::boolean && (text == "0" || text == "1"))
    return text == "1" ? "true" : "false";
  while (rule.type && is_numeric(*rule.type) && text.size() > 1 && text[0] == '0' &&
         is_digit(text[1]))
    text.remove_prefix(1);
  auto value = respell(text, rule.notation ? *rule.notation : usual_notation(rule.type.value()));
  if (!value && !rule.notation && is_temporal(*rule.type))
    value = respell(text, Notation::month_first);
  if (!value || (rule.unit && !value->unit.empty() && value->unit != rule.unit))
    return std::nullopt;
  if (!rule.type || value->plain.empty()) return std::move(value->plain);
  if (!rule.notation && is_temporal(*rule.type)) {
    // Which of day and month comes first is not guessed.
    if (const auto other = respell(text, Notation::month_first);
        other && other->plain != value->plain)
      return std::nullopt;
  }
  return spelled_as(*rule.type, parse_value(value->plain));
}

// Returns the number of misfits.
std::uint64_t rewrite(const arrow::ArrayData& array, const Rule& rule, CellReader& reader,
                      TextColumn& out) {
  const Cells cells = reader.read(array, rule.format);
  std::uint64_t misfits = 0;
  out.clear();
  std::string spelled;
  for (std::size_t row = 0, index = 0; index < cells.size(); ++row) {
    if (array.IsNull(static_cast<std::int64_t>(row))) continue;
    const Cell& cell = cells.cells[index++];
    std::string_view text;
    if (rule.format.layout == CellFormat::Layout::untyped) {
      text = cell.text(cells.buffer);
    } else {
      text = spelled = rule.format.spelled(cell, cells.buffer);
    }
    out.pad_to(row);
    if (rule.type == ColumnType::text) {
      out.add(text);
    } else if (const auto value = rewritten(text, rule); !value) {
      ++misfits;
    } else if (!value->empty()) {
      out.add(*value);
    }
  }
  out.pad_to(array.length);
  return misfits;
}

class RewritingReader final : public DerivedReader {
 public:
  RewritingReader(std::unique_ptr<Reader> inner, const ReadOptions& options) {
    inner_ = std::move(inner);
    const auto source = inner_->schema();
    std::vector<Rule> all;
    for (int column = 0; column < source->num_fields(); ++column) {
      if (auto rule = rule_for(*source->field(column), column, options))
        all.push_back(*std::move(rule));
    }
    const auto names = std::ranges::to<std::vector>(all | std::views::transform(&Rule::name));
    if (names.empty()) throw Failure("its overrides hide every column");
    if (usable_column_names(names) != names)
      throw Failure("its overrides give two columns one name");
    arrow::FieldVector fields;
    for (const int position : select_columns(names, options.columns)) {
      const Rule& rule = rules_.emplace_back(all[position]);
      const auto field =
          rule.type == ColumnType::text ? padded_text_field(rule.name) : untyped_field(rule.name);
      fields.push_back(rule.changes_values() ? field
                                             : source->field(rule.column)->WithName(rule.name));
    }
    misfits_.resize(rules_.size());
    schema_ = arrow::schema(fields);
  }

  [[nodiscard]] Reading reading() const override {
    Reading reading = inner_->reading();
    reading.quirks.add(Quirk::rewritten);
    std::vector<std::string> header;
    for (const auto [rule, misfits] : std::views::zip(rules_, misfits_)) {
      if (std::cmp_less(rule.column, reading.header.size()))
        header.push_back(reading.header[rule.column]);
      if (rule.unit) {
        reading.notations.push_back({rule.name, rule.notation.value(), *rule.unit, misfits});
      } else if (misfits > 0) {
        reading.warnings.push_back(
            std::format("values of {} that do not fit the type or notation set for it, and are "
                        "read as nulls: {}",
                        rule.name, misfits.load()));
      }
    }
    reading.header = std::move(header);
    return reading;
  }

 protected:
  Step new_step() override {
    return [this, reader = CellReader(),
            columns = std::vector<TextColumn>(rules_.size())](Batch& batch) mutable {
      arrow::ArrayDataVector arrays;
      for (auto [rule, column, misfits] : std::views::zip(rules_, columns, misfits_)) {
        const auto array = batch.rows->column_data(rule.column);
        if (rule.changes_values()) misfits += rewrite(*array, rule, reader, column);
        arrays.push_back(rule.changes_values() ? column.finish() : array);
      }
      batch.rows = arrow::RecordBatch::Make(schema_, batch.rows->num_rows(), std::move(arrays));
    };
  }

 private:
  static std::optional<Rule> rule_for(const arrow::Field& field, int column,
                                      const ReadOptions& options) {
    const auto name = options.overrides.catalog_name(field.name());
    if (!name) return std::nullopt;
    Rule rule{column, *name, format_of(field)};
    const auto& said = options.overrides.columns;
    if (const auto own = std::ranges::find(said, field.name(), &ColumnOverride::column);
        own != said.end()) {
      rule.type = own->type;
      rule.notation = own->notation;
    }
    const auto found = std::ranges::find(options.notations, *name, &ColumnNotation::column);
    if (found != options.notations.end() && !rule.changes_values()) {
      rule.notation = found->notation;
      rule.unit = found->unit;
    }
    return rule;
  }

  std::vector<Rule> rules_;
  std::deque<std::atomic<std::uint64_t>> misfits_;
};

}  // namespace

std::unique_ptr<Reader> open_rewritten(
    const ReadOptions& options,
    const std::function<std::unique_ptr<Reader>(const ReadOptions&)>& open) {
  if (options.overrides.columns.empty() && options.notations.empty()) return open(options);
  ReadOptions plain = options;
  // Only the source knows which of the columns that people renamed it has.
  if (std::ranges::any_of(options.overrides.columns,
                          [](const ColumnOverride& each) { return each.name.has_value(); }))
    plain.columns.clear();
  return std::make_unique<RewritingReader>(open(plain), options);
}

}  // namespace dovetail::catalog
