#include "catalog/sources/json/json_reader.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <algorithm>
#include <mutex>
#include "catalog/model/failure.h"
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

class JsonReader final : public Reader {
 public:
  JsonReader(const Input& input, const ReadOptions& options)
      : survey_(json::survey_of(input, options)),
        section_(section_with(*survey_, input.part)),
        table_(section_.tables.position_of(input.part)),
        bytes_(input.bytes),
        prefix_(nested::key_prefix_for(input.locator, options)),
        cutter_(input, section_.section) {
    const arrow::Schema all(section_.tables.fields_of(table_, options.uniform));
    columns_ = select_columns(all.field_names(), options.columns);
    arrow::FieldVector fields;
    for (const int column : columns_) fields.push_back(all.field(column));
    schema_ = arrow::schema(std::move(fields));
    batch_records_ =
        std::max(1UL, usual_cells / (all.num_fields() * (expected_rows() / section_.records + 1)));
  }

  [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const override { return schema_; }
  [[nodiscard]] std::uint64_t expected_rows() const override {
    return table_ == 0 ? section_.records : section_.tables.all[table_].rows;
  }
  std::unique_ptr<Cursor> cursor() override { return std::make_unique<BlockCursor>(*this); }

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
        : reader_(reader),
          filler_(reader.section_.tables, reader.table_, reader.columns_, reader.prefix_) {}

    std::optional<Batch> next() override {
      if (done_ == records_.all.size()) {
        done_ = 0;
        const std::scoped_lock lock(reader_.mutex_);
        if (!reader_.cutter_.fill(records_)) return std::nullopt;
      }
      const std::size_t first = done_;
      const std::size_t end = std::min(records_.all.size(), first + reader_.batch_records_);
      add_good_records(end);
      auto [rows, columns] = filler_.take(records_);
      return Batch{
          .rows = arrow::RecordBatch::Make(reader_.schema_, rows, std::move(columns)),
          .position = records_.first_number + first,
          .bytes = reader_.bytes_ * (end - first) / reader_.section_.records,
          .ascii = !records_.are_entries && reader_.table_ == 0 && is_ascii(records_.bytes)};
    }

   private:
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
  };

  std::shared_ptr<const json::Survey> survey_;
  const SurveyedSection& section_;
  int table_;
  std::uint64_t bytes_;
  std::string prefix_;
  std::vector<int> columns_;
  std::shared_ptr<arrow::Schema> schema_;
  std::size_t batch_records_ = 0;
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
