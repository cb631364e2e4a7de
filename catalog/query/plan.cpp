#include "catalog/query/plan.h"

namespace dovetail::catalog {

Plan Plan::with_tables(
    const std::function<std::optional<Relation>(const TableName&, const std::string&)>& replace)
    const {
  const auto change = [&](Relation& relation) {
    if (const auto* name = std::get_if<TableName>(&relation.source)) {
      relation = replace(*name, relation.alias).value_or(relation);
    } else {
      relation = std::get<1>(relation.source)->with_tables(replace).as(relation.alias);
    }
  };
  Plan plan = *this;
  change(plan.from);
  for (Join& join : plan.joins) change(join.relation);
  for (Plan& more : plan.appended) more = more.with_tables(replace);
  return plan;
}

}  // namespace dovetail::catalog
