#include "catalog/sources/json/json_reader.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <algorithm>
#include <mutex>
#include "catalog/sources/columns.h"
#include "catalog/sources/input/encoding.h"
#include "catalog/sources/json/record_cutter.h"
#include "catalog/sources/json/survey.h"
#include "catalog/sources/nested/filler.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

using json::SurveyedSection;

// A wide table with few values in each row takes far more memory than its text.
constexpr std::uint64_t usual_cells = 1 << 20;

const SurveyedSection& section_with(const json::Survey& survey, const std::string& part) {
  const auto found = std::ranges::find_if(survey.sections, [&](const SurveyedSection& each) {
    return std::ranges::contains(each.tables.all, part, &nested::Table::part);
  });
  return found != survey.sections.end() ? *found : survey.sections.front();
}

// The same for all its tables, so that they can share a pass.
std::size_t records_per_batch(const SurveyedSection& section) {
  std::uint64_t cells = 1;
  for (const nested::Table& table : section.tables.all)
    cells = std::max(cells, table.columns.size() * (table.rows / section.records + 1));
  return std::max(1UL, usual_cells / cells);
}

class JsonReader final : public Reader {
 public:
  JsonReader(const Input& input, const ReadOptions& options)
      : survey_(json::survey_of(input, options)),
        section_(section_with(*survey_, input.part)),
        table_(section_.tables.position_of(input.part)),
        bytes_(input.bytes),
        prefix_(nested::key_prefix_for(input.locator, options)),
        batch_records_(records_per_batch(section_)),
        cutter_(input, section_.section) {
    const arrow::Schema all(section_.tables.fields_of(table_, options.uniform));
    choices_.emplace_back(table_, select_columns(all.field_names(), options.columns));
    arrow::FieldVector fields;
    for (const int column : choices_.front().columns) fields.push_back(all.field(column));
    schemas_.push_back(arrow::schema(std::move(fields)));
  }

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return schemas_.front(); }
  [[nodiscard]] std::uint64_t expected_rows() const override {
    return table_ == 0 ? section_.records : section_.tables.all[table_].rows;
  }
  std::unique_ptr<Cursor> cursor() override { return std::make_unique<BlockCursor>(*this); }

  bool take_along(const Reader& reader) override {
    const auto* other = dynamic_cast<const JsonReader*>(&reader);
    if (other == nullptr || &other->section_ != &section_ || other->prefix_ != prefix_ ||
        std::ranges::contains(choices_, other->table_, &nested::Choice::table))
      return false;
    choices_.push_back(other->choices_.front());
    schemas_.push_back(other->schema());
    return true;
  }

  [[nodiscard]] Reading reading() const override {
    if (table_ > 0) return {.bytes = bytes_};
    Reading reading{.bytes = bytes_,
                    .rejected_rows = section_.bad_records.size(),
                    .rejections = section_.rejections,
                    .warnings = section_.tables.warnings};
    if (&section_ == survey_->sections.data()) reading.add({.warnings = survey_->warnings});
    return reading;
  }

 private:
  class BlockCursor final : public Cursor {
   public:
    explicit BlockCursor(JsonReader& reader)
        : reader_(reader), filler_(reader.section_.tables, reader.choices_, reader.prefix_) {}

    std::optional<Batch> next() override {
      if (ready_.empty() && !fill()) return std::nullopt;
      Batch batch = std::move(ready_.back());
      ready_.pop_back();
      return batch;
    }

   private:
    // Makes a batch for each table, or returns false at the end.
    bool fill() {
      if (done_ == records_.all.size()) {
        done_ = 0;
        const std::scoped_lock lock(reader_.mutex_);
        if (!reader_.cutter_.fill(records_)) return false;
      }
      const std::size_t first = done_;
      const std::size_t end = std::min(records_.all.size(), first + reader_.batch_records_);
      add_good_records(end);

      const auto is_all_ascii = [&](std::size_t index) {
        return !records_.are_entries && reader_.choices_[index].table == 0 &&
               is_ascii(records_.bytes);
      };
      for (auto& [rows, columns] : filler_.take(records_)) {
        const std::size_t index = ready_.size();
        ready_.push_back(
            {.rows = arrow::RecordBatch::Make(reader_.schemas_[index], rows, std::move(columns)),
             .position = records_.first_number + first,
             .bytes = reader_.bytes_ * (end - first) / reader_.section_.records,
             .ascii = is_all_ascii(index),
             .table = index});
      }
      return true;
    }

    void add_good_records(std::size_t end) {
      const auto& bad = reader_.section_.bad_records;
      for (auto next_bad = std::ranges::lower_bound(bad, records_.first_number + done_);
           done_ < end;) {
        const std::size_t stop =
            next_bad == bad.end() ? end : std::min(end, *next_bad++ - records_.first_number);
        filler_.add(records_, std::span(records_.all).subspan(done_, stop - done_));
        done_ = std::min(end, stop + 1);
      }
    }

    JsonReader& reader_;
    nested::Filler filler_;
    nested::Records records_;
    std::size_t done_ = 0;
    std::vector<Batch> ready_;
  };

  std::shared_ptr<const json::Survey> survey_;
  const SurveyedSection& section_;
  int table_;
  std::uint64_t bytes_;
  std::string prefix_;
  // Its own, and then those of the readers that it takes along.
  std::vector<nested::Choice> choices_;
  std::vector<std::shared_ptr<arrow::Schema>> schemas_;
  std::size_t batch_records_;
  std::mutex mutex_;
  json::RecordCutter cutter_;
};

}  // namespace

std::vector<Content> json_tables(const Input& input, const ReadOptions& options) {
  const auto survey = json::survey_of(decode_text(input, options).input, options);
  std::vector<Content> contents;
  for (const SurveyedSection& section : survey->sections)
    std::ranges::move(section.tables.contents(), std::back_inserter(contents));
  return contents;
}

std::unique_ptr<Reader> open_json(const Input& input, const ReadOptions& options) {
  return std::make_unique<JsonReader>(decode_text(input, options).input, options);
}

}  // namespace dovetail::catalog
