#include "catalog/store/column_tags.h"

#include <algorithm>
#include <utility>

namespace dovetail::catalog {

using access::ResourceId;

std::map<std::string, std::vector<ColumnTag>> find_tags(Database& database, ResourceId id) {
  std::map<std::string, std::vector<ColumnTag>> by_column;
  auto rows = database.query(
      "SELECT column_name, tag, sensitivity, confidence, state, reason FROM column_tags WHERE "
      "resource = ?",
      id);
  std::string name;
  for (ColumnTag tag;
       rows.next(name, tag.name, tag.sensitivity, tag.confidence, tag.state, tag.reason);) {
    std::vector<ColumnTag>& tags = by_column[name];
    const auto same = std::ranges::find(tags, tag.name, &ColumnTag::name);
    if (same == tags.end())
      tags.push_back(tag);
    else if (tag.confidence > same->confidence)
      *same = tag;
  }
  for (auto& [column, tags] : by_column)
    std::ranges::sort(tags, {},
                      [](const ColumnTag& tag) { return std::pair(-tag.confidence, tag.name); });
  return by_column;
}

void visit_undecided_tags(Database& database, const Visitor<const UndecidedTag&>& visit) {
  auto rows = database.query(R"(
      SELECT resource, column_name, tag, sensitivity, confidence, reason, confidence * CASE sensitivity
          WHEN 'high' THEN 1.2 WHEN 'medium' THEN 1 WHEN 'low' THEN 0.85 ELSE 0.6 END AS urgency
      FROM own_tags CROSS JOIN resources ON id = resource
      WHERE state = 'suggested' AND kind = 'table' AND NOT missing
      ORDER BY urgency DESC, name, column_name, tag)");
  UndecidedTag each;
  ColumnTag& tag = each.tag;
  while (rows.next(each.resource, each.column, tag.name, tag.sensitivity, tag.confidence,
                   tag.reason, each.urgency) &&
         visit(each)) {
  }
}

}  // namespace dovetail::catalog
