#include "catalog/sources/patterns.h"

#include <re2/set.h>
#include <algorithm>
#include "catalog/model/failure.h"
#include "catalog/sources/connector.h"
#include "catalog/sources/formats.h"

namespace dovetail::catalog {
namespace {

constexpr std::size_t longest_pattern = 1024;

std::string regex_of(std::string_view pattern) {
  while (pattern.ends_with('/')) pattern.remove_suffix(1);
  std::string regex = pattern.contains('/') ? "" : "(.*/)?";
  if (pattern.starts_with("./")) pattern.remove_prefix(1);
  if (pattern.starts_with('/')) pattern.remove_prefix(1);
  if (pattern.empty() || pattern.size() > longest_pattern)
    throw Invalid("a pattern has 1 to 1,024 bytes");
  constexpr std::array<std::pair<std::string_view, const char*>, 4> wildcards{
      {{"**/", "(.*/)?"}, {"**", ".*"}, {"*", "[^/]*"}, {"?", "[^/]"}}};
  while (!pattern.empty()) {
    const auto* wildcard = std::ranges::find_if(
        wildcards, [&](const auto& each) { return pattern.starts_with(each.first); });
    const bool is_plain = wildcard == wildcards.end();
    const std::string_view taken =
        is_plain ? pattern.substr(0, pattern.find_first_of("*?")) : wildcard->first;
    regex += is_plain ? RE2::QuoteMeta(taken) : wildcard->second;
    pattern.remove_prefix(taken.size());
  }
  return regex + "(/.*)?";
}

RE2::Options options() {
  RE2::Options options(RE2::Quiet);
  options.set_dot_nl(true);
  options.set_max_mem(256 << 20);
  return options;
}

}  // namespace

struct Patterns::Compiled {
  RE2::Set set{options(), RE2::ANCHOR_BOTH};
};

Patterns::Patterns(std::span<const std::string> patterns)
    : compiled_(std::make_shared<Compiled>()), size_(patterns.size()) {
  for (const std::string& pattern : patterns) {
    if (compiled_->set.Add(regex_of(pattern), nullptr) < 0) throw Invalid("a pattern is not UTF-8");
  }
  if (!compiled_->set.Compile()) throw Invalid("there are too many patterns");
}

std::vector<bool> Patterns::matches(const std::string& locator, const std::string& name) const {
  std::vector<bool> flags(size_);
  if (size_ == 0) return flags;
  // A name gets its extension back when it clashes, and must still match then.
  const auto [file, part] = split_locator(locator);
  const std::string below = part.empty() ? "" : '/' + part;
  for (const std::string& path : {file + below, name, file.substr(0, file.rfind('.')) + below,
                                  without_extensions(file) + below}) {
    std::vector<int> found;
    RE2::Set::ErrorInfo error{};
    // Taking this for no match would lift a denial.
    if (!compiled_->set.Match(path, &found, &error) && error.kind != RE2::Set::kNoError)
      throw Failure("the patterns are too many to match");
    for (const int index : found) flags[index] = true;
  }
  return flags;
}

std::optional<std::size_t> Patterns::first_match(const std::string& locator,
                                                 const std::string& name) const {
  const std::vector<bool> flags = matches(locator, name);
  const auto found = std::ranges::find(flags, true);
  return found != flags.end() ? std::optional<std::size_t>(found - flags.begin()) : std::nullopt;
}

}  // namespace dovetail::catalog
