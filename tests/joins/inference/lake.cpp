#include "tests/joins/inference/lake.h"

#include <utility>

namespace dovetail::test {

std::string csv(const std::string& header, int rows, const std::function<std::string(int)>& row) {
  std::string text = header + '\n';
  for (int number = 1; number <= rows; ++number) text += row(number) + '\n';
  return text;
}

Lake::Lake(const std::filesystem::path& folder)
    : connector_(catalog::connect(folder)), entries_(connector_->list().entries) {
  for (const catalog::Entry& entry : entries_) {
    profiler::Profiled profiled = profiler::profile(*connector_->open(entry.locator, {}));
    joins::Table table{.id = static_cast<access::ResourceId>(tables.size()),
                       .source = "lake",
                       .name = entry.name,
                       .rows = profiled.profile.rows};
    for (std::size_t i = 0; i < profiled.sketches.size(); ++i) {
      table.columns.push_back(
          joins::key_column(profiled.profile.columns[i], std::move(profiled.sketches[i])));
    }
    tables.push_back(std::move(table));
  }
}

std::vector<catalog::Join> Lake::infer(const profiler::PassOptions& options) {
  const auto open = [&](access::ResourceId id, const std::vector<std::string>& columns,
                        const auto& /*filter*/) {
    ++reads;
    return connector_->open(entries_[std::to_underlying(id)].locator, {.columns = columns});
  };
  return joins::infer_joins(tables, open, options);
}

std::vector<std::string> Lake::edges(const profiler::PassOptions& options) {
  const auto spell = [&](const catalog::JoinSide& side) {
    return entries_[std::to_underlying(side.resource)].name + '.' + side.columns.at(0);
  };
  std::vector<std::string> edges;
  for (const auto& join : infer(options))
    edges.push_back(spell(join.from) + " > " + spell(join.to));
  return edges;
}

}  // namespace dovetail::test
