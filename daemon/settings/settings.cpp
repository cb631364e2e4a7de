#include "daemon/settings/settings.h"

#include <toml++/toml.h>
#include <algorithm>
#include <filesystem>
#include <format>
#include <initializer_list>
#include <sstream>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/duckdb_file.h"
#include "catalog/sources/selection.h"
#include "catalog/sources/url.h"
#include "daemon/json/overrides.h"

namespace dovetail::daemon {
namespace {

namespace fs = std::filesystem;

constexpr int mebibytes = 20;
constexpr std::uint64_t a_year = 365 * 86'400;

// A table of the file. Whatever is not as asked throws catalog::Invalid with its line.
class Section {
 public:
  Section(const toml::node& node, std::initializer_list<std::string_view> known)
      : table_(node.as_table()) {
    if (table_ == nullptr) refuse(node, "this must be a table");
    for (const auto& [key, value] : *table_) {
      if (std::ranges::contains(known, key.str())) continue;
      std::string fault =
          std::format("unknown setting \"{}\"; the known ones here are:", key.str());
      for (const std::string_view name : known) fault.append(" ").append(name);
      refuse(value, fault);
    }
  }

  [[noreturn]] static void refuse(const toml::node& node, std::string_view fault) {
    throw catalog::Invalid(
        std::format("{}, line {}: {}", *node.source().path, node.source().begin.line, fault));
  }

  [[nodiscard]] const toml::node* find(std::string_view name) const { return table_->get(name); }

  template <class T>
  [[nodiscard]] T get(std::string_view name, const T& if_absent, std::string_view wanted) const {
    const toml::node* node = find(name);
    if (node != nullptr && !node->is<T>())
      refuse(*node, std::format("{} must be {}", name, wanted));
    return node != nullptr ? node->ref<T>() : if_absent;
  }

  [[nodiscard]] std::string text(std::string_view name) const {
    return get<std::string>(name, "", "text in quotes");
  }
  [[nodiscard]] bool flag(std::string_view name) const { return get(name, false, "true or false"); }

  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const {
    std::vector<std::string> all;
    const std::string fault = std::format("{} must be a list of texts in quotes", name);
    if (find(name) == nullptr) return all;
    if (!find(name)->is_array()) refuse(*find(name), fault);
    for (const toml::node& item : *find(name)->as_array()) {
      if (!item.is_string()) refuse(item, fault);
      all.push_back(item.ref<std::string>());
    }
    return all;
  }

  // In units of 2^shift.
  [[nodiscard]] std::uint64_t amount(std::string_view name, std::uint64_t if_absent,
                                     int shift = 0) const {
    constexpr std::string_view wanted = "a whole number from 1 to 10^12";
    const auto number = get(name, static_cast<std::int64_t>(if_absent >> shift), wanted);
    if (number < 1 || number > 1'000'000'000'000)
      refuse(*find(name), std::format("{} must be {}", name, wanted));
    return static_cast<std::uint64_t>(number) << shift;
  }

 private:
  const toml::table* table_;
};

SourceSettings source_from(const toml::node& node, const fs::path& folder) {
  const Section section(
      node, {"name", "path", "writable", "include", "exclude", "separate", "together", "snapshots",
             "additive", "overrides", "schema", "schedule", "time_zone"});
  if (section.text("path").empty()) Section::refuse(node, "a source needs a path");
  const std::string path = section.text("path");
  SourceSettings source{section.text("name"),
                        catalog::Url::is_one(path) ? path : (folder / path).string(),
                        section.flag("writable")};
  source.options = {section.texts("include"),   section.texts("exclude"),
                    section.texts("separate"),  section.texts("together"),
                    section.texts("snapshots"), section.texts("additive")};
  source.options->schema = section.text("schema");
  const std::string when = section.text("schedule");
  const std::string zone = section.text("time_zone");
  try {
    if (const toml::node* overrides = section.find("overrides")) {
      std::ostringstream json;
      json << toml::json_formatter(*overrides);
      source.options->overrides = overrides_from(json.str());
    }
    check_patterns(*source.options);
    source.timing = timing_from(when, zone);
  } catch (const catalog::Invalid& error) {
    Section::refuse(node, error.what());
  }
  if (source.writable && !catalog::DuckDbFile::is_named_like_one(source.location) &&
      !catalog::Server::at(catalog::location_of(source.location))) {
    Section::refuse(*section.find("writable"),
                    "only a database, or a DuckDB file named *.duckdb, can be writable");
  }
  return source;
}

HttpSettings http_from(const toml::node& node, const fs::path& folder) {
  const Section section(node, {"certificate", "key", "insecure_remote", "hosts"});
  if (section.text("certificate").empty() != section.text("key").empty())
    Section::refuse(node, "certificate and key go together");
  HttpSettings http{.insecure_remote = section.flag("insecure_remote"),
                    .hosts = section.texts("hosts")};
  if (section.text("key").empty()) return http;
  http.certificate = folder / section.text("certificate");
  http.key = folder / section.text("key");
  return http;
}

catalog::QueryLimits limits_from(const toml::node& node) {
  const Section section(
      node, {"memory_mib", "spill_mib", "cache_mib", "fetch_mib", "seconds", "join_rows"});
  catalog::QueryLimits limits;
  limits.memory_bytes = section.amount("memory_mib", limits.memory_bytes, mebibytes);
  limits.spill_bytes = section.amount("spill_mib", limits.spill_bytes, mebibytes);
  limits.cache_bytes = section.amount("cache_mib", limits.cache_bytes, mebibytes);
  limits.time =
      std::chrono::seconds(std::min(a_year, section.amount("seconds", limits.time.count())));
  limits.fetch_bytes = section.amount("fetch_mib", limits.fetch_bytes, mebibytes);
  limits.join_rows = section.amount("join_rows", limits.join_rows);
  return limits;
}

JobSettings jobs_from(const toml::node& node) {
  const Section section(node, {"workers", "memory_mib", "seconds", "keep_days", "history"});
  const JobSettings usual;
  return {section.amount("workers", usual.workers),
          section.amount("memory_mib", usual.memory_bytes, mebibytes),
          std::chrono::seconds(std::min(a_year, section.amount("seconds", usual.time.count()))),
          section.amount("keep_days", usual.keep_days), section.amount("history", usual.history)};
}

Schemas schemas_from(const toml::node& node) {
  const Section section(node, {"working", "valid"});
  const Schemas usual;
  return {section.get("working", usual.working, "text in quotes"),
          section.get("valid", usual.valid, "text in quotes")};
}

// Such a URL is often a secret, and then belongs in the environment.
std::string webhook_from(const toml::node& node) {
  const Section section(node, {"webhook", "webhook_variable"});
  const char* from_environment = std::getenv(section.text("webhook_variable").c_str());
  const std::string url = from_environment != nullptr ? from_environment : section.text("webhook");
  if (!url.starts_with("http://") && !url.starts_with("https://"))
    Section::refuse(
        node,
        "webhook, or the variable that webhook_variable names, must hold an http or https URL");
  return url;
}

toml::table parsed(const std::string& file) try {
  return toml::parse_file(file);
} catch (const toml::parse_error& error) {
  throw catalog::Invalid(
      std::format("{}, line {}: {}", file, error.source().begin.line, error.description()));
}

}  // namespace

std::optional<catalog::Timing> timing_from(const std::string& when, const std::string& time_zone) {
  if (when == "none") return std::nullopt;
  catalog::Timing timing;
  if (!when.empty()) timing.when = when;
  if (!time_zone.empty()) timing.time_zone = time_zone;
  std::ignore = timing.next_after({});
  return timing;
}

Settings load_settings(const std::string& file) {
  const toml::table table = parsed(file);
  const Section top(table,
                    {"sources", "http", "query", "jobs", "findings", "schemas", "json_logs"});
  const fs::path folder = fs::absolute(file).parent_path();
  Settings settings{.json_logs = top.flag("json_logs")};
  if (const toml::node* jobs = top.find("jobs")) settings.jobs = jobs_from(*jobs);
  if (const toml::node* schemas = top.find("schemas")) settings.schemas = schemas_from(*schemas);
  if (const toml::node* findings = top.find("findings")) settings.webhook = webhook_from(*findings);
  if (const toml::node* http = top.find("http")) settings.http = http_from(*http, folder);
  if (const toml::node* query = top.find("query")) settings.query = limits_from(*query);
  const toml::node* sources = top.find("sources");
  if (sources == nullptr) return settings;
  if (!sources->is_array()) Section::refuse(*sources, "write each source under [[sources]]");
  for (const toml::node& node : *sources->as_array()) {
    const SourceSettings source = source_from(node, folder);
    if (!source.name.empty() &&
        std::ranges::contains(settings.sources, source.name, &SourceSettings::name)) {
      Section::refuse(node, "two sources are called " + source.name);
    }
    settings.sources.push_back(source);
  }
  return settings;
}

}  // namespace dovetail::daemon
