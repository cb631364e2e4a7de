#include "catalog/sources/json/survey.h"

#include <algorithm>
#include <deque>
#include <format>
#include <mutex>
#include <set>
#include "catalog/model/failure.h"
#include "catalog/sources/json/record_cutter.h"
#include "catalog/sources/nested/surveyor.h"
#include "catalog/sources/parallel.h"

namespace dovetail::catalog::json {
namespace {

constexpr std::size_t most_kept = 32;
constexpr std::uint64_t large_file_bytes = 2 << 20;

SurveyedSection survey_section(const Input& input, const Section& section, const std::string& part,
                               const ReadOptions& options) {
  RecordCutter cutter(input, section);
  std::mutex mutex;
  SurveyedSection result{section};
  const unsigned threads = input.bytes < large_file_bytes ? 1 : options.limits.threads;
  std::vector<nested::Surveyor> surveyors(threads);
  parallel_for(threads, threads, [&](std::size_t thread) {
    nested::Records records;
    const auto fill = [&] {
      const std::scoped_lock lock(mutex);
      if (options.stop.stop_requested()) throw Cancelled();
      result.records += records.all.size();
      return cutter.fill(records);
    };
    while (fill()) surveyors[thread].add(records);
  });
  nested::Node shape{};
  for (nested::Surveyor& each : surveyors) {
    shape.merge(std::move(each.shape));
    result.bad_records.append_range(each.bad_records);
    result.rejections.append_range(each.rejections);
  }
  std::ranges::sort(result.bad_records);
  std::ranges::sort(result.rejections, {}, &Rejection::line);
  result.rejections.resize(std::min(result.rejections.size(), Reading::most_rejections));
  if (result.records == 0) throw Failure("it is empty");
  if (result.records == result.bad_records.size())
    throw Failure(std::format("no record can be read; on line {}, {}",
                              result.rejections.front().line, result.rejections.front().reason));
  result.tables = plan_tables(std::move(shape), {part, options.overrides.flatten.value_or(false),
                                                 section.kind == Section::Kind::entries});
  return result;
}

Survey survey_anew(const Input& input, const ReadOptions& options) {
  Outline outline = outline_of(input, options.overrides);
  if (outline.sections.size() > nested::max_subtables)
    throw Failure("it holds more than the limit of 200 tables");
  Survey survey{.warnings = std::move(outline.warnings)};
  std::set<std::string> parts;
  for (const Section& section : outline.sections) {
    std::string part = survey.sections.empty() ? "" : section.path;
    while (!survey.sections.empty() && (part.empty() || parts.contains(part))) part += '_';
    survey.sections.push_back(survey_section(input, section, part, options));
    for (const nested::Table& table : survey.sections.back().tables.all) parts.insert(table.part);
  }
  return survey;
}

}  // namespace

std::shared_ptr<const Survey> survey_of(const Input& input, const ReadOptions& options) {
  using Kept = std::pair<std::string, std::shared_ptr<const Survey>>;
  static std::mutex mutex;
  static std::deque<Kept> kept;
  const Overrides& said = options.overrides;
  const std::string key = std::format("{} {} {} {}", input.version, said.flatten.value_or(false),
                                      said.encoding.value_or(""), said.records.value_or(""));
  std::unique_lock lock(mutex);
  if (const auto found = std::ranges::find(kept, key, &Kept::first); found != kept.end())
    return found->second;
  lock.unlock();
  auto survey = std::make_shared<const Survey>(survey_anew(input, options));
  lock.lock();
  if (!input.version.empty()) kept.emplace_back(key, survey);
  if (kept.size() > most_kept) kept.pop_front();
  return survey;
}

}  // namespace dovetail::catalog::json
