#include "catalog/sources/collections/file_names.h"

#include <arrow/util/uri.h>
#include <re2/re2.h>
#include <boost/algorithm/string/trim.hpp>
#include <ranges>
#include "catalog/sources/formats.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

std::vector<std::string> parts_of(const std::string& path) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(path, '/')) parts.emplace_back(std::string_view(part));
  return parts;
}

bool is_partition(const std::string& folder) {
  return folder.contains('=') && !folder.starts_with('=');
}

const RE2& number_or_date() {
  static const RE2 pattern(R"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+(?:[-_.:T ]\d+)*)");
  return pattern;
}

std::vector<std::uint64_t> numbers_in(std::string_view text) {
  static const RE2 digits(R"((\d{1,18}))");
  std::vector<std::uint64_t> numbers;
  for (std::string number; RE2::FindAndConsume(&text, digits, &number);)
    numbers.push_back(std::stoull(number));
  // The year comes last in 31-12-2024, and the month may come first. The whole series settles that.
  const bool ends_in_year =
      numbers.size() == 3 && numbers[2] >= 1900 && numbers[0] <= 31 && numbers[1] <= 31;
  if (!ends_in_year) return numbers;
  return {numbers[2], numbers[1], numbers[0]};
}

// `sales` for `sales_2024-01`. The parts of one export take the name of their folder.
std::string stem_of(std::string file) {
  RE2::GlobalReplace(&file, number_or_date(), "");
  RE2::GlobalReplace(&file, "([-_. ])[-_. ]+", R"(\1)");
  boost::trim_if(file, [](char c) { return std::string_view("-_. ").contains(c); });
  return file == "part" || file.starts_with("part-") ? "" : file;
}

}  // namespace

std::vector<Partition> partitions_of(const std::string& locator) {
  std::vector<Partition> partitions;
  const std::vector<std::string> parts = parts_of(locator);
  for (const std::string& folder : std::span(parts).first(parts.size() - 1)) {
    if (!is_partition(folder)) continue;
    const std::string value =
        valid_utf8(arrow::util::UriUnescape(folder.substr(folder.find('=') + 1)));
    const bool is_null = value.empty() || value == "__HIVE_DEFAULT_PARTITION__";
    partitions.emplace_back(folder.substr(0, folder.find('=')),
                            is_null ? std::nullopt : std::optional(value));
  }
  return partitions;
}

SeriesName SeriesName::of(const std::string& locator) {
  // It takes a number or a partition to be one of a series.
  if (locator.find_first_of("0123456789=") == std::string::npos) return {};
  static const RE2 date(
      R"((?:19|20)\d\d(?:[-_./]|/[^/=]+=)?(?:0?[1-9]|1[0-2])|\d\d[-_.]\d\d[-_.](?:19|20)\d\d)");
  const std::string path = without_extensions(locator);
  std::vector<std::string> folders = parts_of(path);
  std::string file = std::move(folders.back());
  folders.pop_back();

  SeriesName series{.numbers = numbers_in(path), .is_dated = RE2::PartialMatch(path, date)};
  const auto add_to_name = [&](const std::string& part) {
    series.name += (series.name.empty() || part.empty() ? "" : "/") + part;
  };
  for (const std::string& folder : folders) {
    series.is_partitioned |= is_partition(folder);
    const bool differs = is_partition(folder) || RE2::FullMatch(folder, number_or_date());
    series.pattern += (differs ? folder.substr(0, folder.find('=') + 1) + '*' : folder) + '/';
    if (!differs) add_to_name(folder);
  }
  if (series.is_partitioned) return series;
  add_to_name(stem_of(file));
  RE2::GlobalReplace(&file, number_or_date(), "*");
  series.pattern += file;
  if (series.pattern == path) series.pattern.clear();
  return series;
}

}  // namespace dovetail::catalog
