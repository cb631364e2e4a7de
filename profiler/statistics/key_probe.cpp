#include "profiler/statistics/key_probe.h"

#include <arrow/array.h>
#include <arrow/record_batch.h>
#include <algorithm>
#include <atomic>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <mutex>
#include "catalog/values/keys.h"
#include "profiler/statistics/pass.h"

namespace dovetail::profiler {
namespace {

std::optional<std::uint64_t> key_of(const catalog::Cell& cell, const char* buffer,
                                    const catalog::CellFormat& format, catalog::ColumnType type) {
  if (format.is_text() && catalog::is_textual(type)) return catalog::text_key(cell.text(buffer));
  if (format.is_text()) {
    // Most keys are plain integers, which need no more than this.
    const std::string_view text = cell.text(buffer);
    if (const auto number = catalog::plain_whole_number(text)) return catalog::whole_key(*number);
  }
  const catalog::Scalar scalar = format.meaning(cell, buffer);
  if (scalar.kind == catalog::Kind::text || scalar.is_placeholder()) return std::nullopt;
  return catalog::scalar_key(scalar);
}

using RowsByKey = boost::unordered_flat_map<std::uint64_t, std::uint64_t>;
using Keys = std::vector<std::optional<std::uint64_t>>;

constexpr std::size_t sketched_tuples = 16'384;

// Answers one question. Safe to share between threads.
class TupleCounter {
 public:
  explicit TupleCounter(const TupleQuestion& question) : question_(question) {
    for (const std::uint64_t hash : question.hashes) asked_[hash] = 0;
  }

  void add(std::span<const Keys> by_column) {
    Keys tuples = by_column[question_.columns.front()];
    for (const std::size_t column : std::span(question_.columns).subspan(1)) {
      for (std::size_t row = 0; row < tuples.size(); ++row) {
        const auto& part = by_column[column][row];
        tuples[row] = tuples[row] && part
                          ? std::optional(catalog::unstored_key(*tuples[row], *part))
                          : std::nullopt;
      }
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& tuple : tuples) {
      if (tuple) add(*tuple);
    }
  }

  TupleAnswer answer() {
    for (const std::uint64_t hash : question_.hashes) answer_.rows.push_back(asked_[hash]);
    for (const auto& [hash, rows] : sample_) answer_.sketch.keys.push_back({hash, rows});
    std::ranges::sort(answer_.sketch.keys, {}, &catalog::KeySketch::Key::hash);
    return std::move(answer_);
  }

 private:
  void add(std::uint64_t tuple) {
    ++answer_.filled;
    if (const auto asked = asked_.find(tuple); asked != asked_.end()) ++asked->second;
    std::uint64_t& threshold = answer_.sketch.threshold;
    if (tuple <= threshold) ++sample_[tuple];
    // Halving gives the same sample in any order of the rows.
    while (sample_.size() > sketched_tuples) {
      threshold /= 2;
      erase_if(sample_, [&](const auto& entry) { return entry.first > threshold; });
    }
  }

  const TupleQuestion& question_;
  std::mutex mutex_;
  RowsByKey asked_;
  RowsByKey sample_;
  TupleAnswer answer_;
};

}  // namespace

std::vector<std::vector<std::uint64_t>> count_keys(catalog::Reader& reader,
                                                   std::span<const KeyQuestion> questions,
                                                   const PassOptions& options) {
  std::vector<RowsByKey> rows(questions.size());
  for (std::size_t column = 0; column < questions.size(); ++column) {
    for (const std::uint64_t hash : questions[column].hashes) rows[column][hash] = 0;
  }

  Pass pass({&reader}, options);
  pass.run({.on_cells = [&](std::size_t, std::size_t column, const catalog::Cells& cells) {
    for (const catalog::Cell& cell : cells.cells) {
      const auto key = key_of(cell, cells.buffer, pass.formats()[column], questions[column].type);
      const auto found = key ? rows[column].find(*key) : rows[column].end();
      if (found != rows[column].end()) ++std::atomic_ref(found->second);
    }
  }});

  std::vector<std::vector<std::uint64_t>> answers(questions.size());
  for (std::size_t column = 0; column < questions.size(); ++column) {
    for (const std::uint64_t hash : questions[column].hashes) {
      answers[column].push_back(rows[column][hash]);
    }
  }
  return answers;
}

std::vector<TupleAnswer> count_tuples(catalog::Reader& reader,
                                      std::span<const catalog::ColumnType> types,
                                      std::span<const TupleQuestion> questions,
                                      const PassOptions& options) {
  std::deque<TupleCounter> counters(questions.begin(), questions.end());
  Pass pass({&reader}, options);
  std::vector keys(pass.workers(), std::vector<Keys>(types.size()));
  std::vector<const catalog::Batch*> batches(pass.workers());
  const auto on_cells = [&](std::size_t worker, std::size_t column, const catalog::Cells& cells) {
    const auto array = batches[worker]->rows->column(static_cast<int>(column));
    Keys& parts = keys[worker][column];
    parts.assign(array->length(), std::nullopt);
    // The cells leave out the nulls.
    for (std::int64_t row = 0; const catalog::Cell& cell : cells.cells) {
      while (array->IsNull(row)) ++row;
      parts[row++] = key_of(cell, cells.buffer, pass.formats()[column], types[column]);
    }
    if (column + 1 < types.size()) return;
    for (TupleCounter& counter : counters) counter.add(keys[worker]);
  };
  pass.run({.on_batch = [&](std::size_t worker,
                            const catalog::Batch& batch) { batches[worker] = &batch; },
            .on_cells = on_cells});
  std::vector<TupleAnswer> answers;
  answers.reserve(counters.size());
  for (TupleCounter& counter : counters) answers.push_back(counter.answer());
  return answers;
}

}  // namespace dovetail::profiler
