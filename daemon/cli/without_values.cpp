#include "daemon/cli/without_values.h"

#include <map>
#include <ranges>
#include "catalog/model/column_names.h"

namespace dovetail::daemon {

void drop_values(catalog::Profile& profile) {
  if (profile.reading.header_in_doubt) {
    for (catalog::CandidateKey& key : profile.keys)
      catalog::number_names(key.columns, profile.columns);
    for (auto [position, column] : std::views::enumerate(profile.columns))
      column.name = catalog::numbered_column(position);
    profile.reading.warnings = {"its columns are numbered, since its header may be a row of data"};
  }
  // Naming what stays keeps out whatever a profile may hold in future.
  for (catalog::ColumnProfile& column : profile.columns) {
    if (column.near_type) column.near_type->examples.clear();
    column = {.name = column.name,
              .type = column.type,
              .filled = column.filled,
              .nulls = column.nulls,
              .distinct = column.distinct,
              .near_type = column.near_type};
  }
}

void number_doubtful_columns(std::span<catalog::JoinFacts> joins, const catalog::Gate& gate) {
  // Empty where the header is sure.
  std::map<access::ResourceId, std::vector<catalog::Column>> doubtful;
  for (catalog::JoinFacts& facts : joins) {
    for (catalog::NamedSide* side : {&facts.from, &facts.to}) {
      const auto [known, is_new] = doubtful.try_emplace(side->id);
      if (is_new && gate.reveal(gate.profile(side->id).profile)
                        .value_or(catalog::TaggedProfile())
                        .profile.reading.header_in_doubt)
        known->second = gate.resource(side->id).columns;
      if (known->second.empty()) continue;
      catalog::number_names(side->columns, known->second);
      facts.join.evidence.clear();
    }
  }
}

}  // namespace dovetail::daemon
