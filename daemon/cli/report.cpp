#include "daemon/cli/report.h"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include "catalog/model/description.h"
#include "daemon/cli/column_table.h"
#include "daemon/cli/join_table.h"
#include "daemon/cli/without_values.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using catalog::JoinFacts;
using catalog::ResourceStatus;
using catalog::Sensitivity;

constexpr std::string_view dot = " · ";
constexpr std::size_t most_lines_of_a_kind = 5;

std::string count_if_any(std::uint64_t number, std::string_view what) {
  return number == 0 ? "" : std::format("{} {}", grouped(number), what);
}

struct Totals {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t bytes = 0;
  std::uint64_t rejected_rows = 0;
  std::uint64_t sensitive_columns = 0;
  std::map<ResourceStatus, std::uint64_t> resources;

  void add(const catalog::TaggedProfile& tagged) {
    rows += tagged.profile.rows;
    columns += tagged.profile.columns.size();
    bytes += tagged.profile.reading.bytes;
    rejected_rows += tagged.profile.reading.rejected_rows;
    const auto sensitive = [](const auto& tag) { return tag.sensitivity != Sensitivity::none; };
    for (const auto& tags : tagged.tags) sensitive_columns += std::ranges::any_of(tags, sensitive);
  }
};

std::string details_of(const catalog::Resource& resource, const catalog::Profile& profile) {
  const bool sensitive = resource.sensitivity != Sensitivity::none;
  return join(
      {counted(profile.rows, "row"), counted(profile.columns.size(), "column"),
       resource.format + ", " + byte_size(profile.reading.bytes),
       sensitive ? std::format("{} sensitivity", catalog::name_of(resource.sensitivity)) : ""},
      dot);
}

void put_rejections(Layout& layout, const catalog::Reading& reading) {
  const auto shown = reading.rejections | std::views::take(most_lines_of_a_kind);
  for (const auto& [line, reason] : shown) {
    layout.note({std::format("! line {} rejected: {}", grouped(line), reason), Style::warning});
  }
  if (reading.rejected_rows > shown.size()) {
    layout.note({std::format("! {} rejected in all", counted(reading.rejected_rows, "row")),
                 Style::warning});
  }
}

void put_notes(Layout& layout, const catalog::Profile& profile) {
  for (const catalog::CandidateKey& key : profile.keys) {
    if (key.columns.size() == 1) continue;
    layout.note({(key.exact ? "key: " : "~key: ") + join(key.columns, " + "), Style::good});
  }
  for (const catalog::ColumnProfile& column : profile.columns) {
    if (!column.near_type) continue;
    const auto& [type, misfits, examples] = *column.near_type;
    layout.note({join({std::format("! {} would be {} but for {}", column.name, name_of(type),
                                   counted(misfits, "value")),
                       shorten(printable(join(examples, ", ")), 40)},
                      ": "),
                 Style::warning});
  }
  for (const auto& warning : profile.reading.warnings)
    layout.note({"! " + warning, Style::warning});
  put_rejections(layout, profile.reading);
}

class Report {
 public:
  Report(const catalog::Gate& gate, Layout& layout, bool shows_values)
      : gate_(gate), layout_(layout), shows_values_(shows_values), sources_(gate.sources()) {
    for (const catalog::JoinView& view : gate.joins().items)
      joins_.push_back(gate.reveal(view.facts));
    if (!shows_values) number_doubtful_columns(joins_, gate);
    std::ranges::stable_sort(joins_, {}, &JoinFacts::from);
    for (const auto& [from, to, found] : joins_) {
      if (found.kind != catalog::JoinKind::foreign_key) continue;
      for (const auto& column : from.columns) parents_[from.id].emplace(column, to.resource);
    }
  }

  // The summary stands first, but follows from the rest.
  void print(const Print& print) {
    for (const catalog::Resource& resource : gate_.resources().items) put_resource(resource);
    put_join_table(layout_, joins_, sources_.size() > 1);
    put_skipped();
    const std::string body = layout_.take();
    put_summary();
    print(layout_.take());
    print(body);
  }

 private:
  // A name needs its source only where there are several.
  [[nodiscard]] std::string full_name(const std::string& source, const std::string& name) const {
    return sources_.size() > 1 ? source + ":" + name : name;
  }

  void put_resource(const catalog::Resource& resource) {
    ++totals_.resources[resource.status];
    const std::string name = full_name(resource.source, resource.name);
    layout_.blank_line();
    if (resource.status != ResourceStatus::ok) {
      const std::string status(name_of(resource.status));
      layout_.title(name, {join({status, resource.error.value_or("")}, ": "),
                           resource.error ? Style::error : Style::warning});
      return;
    }
    const catalog::ProfileView view = gate_.profile(resource.id);
    catalog::TaggedProfile tagged = gate_.reveal(view.profile).value();
    if (!shows_values_) drop_values(tagged.profile);
    totals_.add(tagged);
    layout_.title(name, {details_of(resource, tagged.profile), Style::faint});
    const std::string& description = description_of(resource);
    if (!description.empty()) layout_.note({description});
    put_column_table(layout_, tagged, parents_[resource.id]);
    put_notes(layout_, tagged.profile);
  }

  // A line for each reason, so that a thousand pictures do not bury a folder that cannot be read.
  void put_skipped() {
    std::map<std::string, std::vector<std::string>> by_reason;
    for (const auto& [source, skipped, shows_setup] : sources_) {
      for (const auto& item : skipped) {
        by_reason[item.reason].push_back(full_name(source.name, item.locator));
      }
    }
    if (by_reason.empty()) return;
    layout_.blank_line();
    layout_.title("Skipped", {});
    for (auto& [reason, names] : by_reason) {
      if (names.size() > most_lines_of_a_kind + 1) {
        const std::string rest = count_if_any(names.size() - most_lines_of_a_kind, "more");
        names.resize(most_lines_of_a_kind);
        names.push_back("and " + rest);
      }
      layout_.note({reason + ": " + join(names, ", ")});
    }
  }

  void put_summary() {
    layout_.title(
        sources_.size() == 1 ? sources_[0].source.name : counted(sources_.size(), "source"),
        {join({counted(totals_.resources[ResourceStatus::ok], "resource"),
               counted(totals_.rows, "row"), counted(totals_.columns, "column"),
               byte_size(totals_.bytes)},
              dot)});
    layout_.note({join(
        {counted(joins_.size(), "join"), counted(totals_.sensitive_columns, "sensitive column")},
        dot)});
    const std::uint64_t rejected = totals_.rejected_rows;
    const std::string trouble =
        join({count_if_any(totals_.resources[ResourceStatus::failed], "failed"),
              count_if_any(totals_.resources[ResourceStatus::missing], "missing"),
              rejected == 0 ? "" : counted(rejected, "rejected row")},
             dot);
    if (!trouble.empty()) layout_.note({"! " + trouble, Style::warning});
    for (const auto& [source, skipped, shows_setup] : sources_) {
      if (source.complete) continue;
      const std::string error = source.error.value_or("part of it cannot be listed");
      layout_.note({std::format("! {}: {}", source.name, error), Style::error});
    }
  }

  const catalog::Gate& gate_;
  Layout& layout_;
  bool shows_values_;
  std::vector<catalog::SourceView> sources_;
  std::vector<JoinFacts> joins_;
  std::map<access::ResourceId, Parents> parents_;
  Totals totals_;
};

}  // namespace

void lay_out_report(const catalog::Gate& gate, Layout& layout, bool shows_values,
                    const Print& print) {
  Report(gate, layout, shows_values).print(print);
}

}  // namespace dovetail::daemon
