#include "joins/objects/measure.h"

#include <algorithm>
#include <set>
#include "catalog/model/failure.h"
#include "joins/objects/key_counts.h"
#include "joins/objects/naming.h"
#include "joins/objects/steps.h"

namespace dovetail::joins {
namespace {

using catalog::Count;
using catalog::Expression;
using catalog::JoinMeasure;
using catalog::KeyMeasure;
using catalog::Plan;
using Operation = Expression::Operation;

Expression where_filled(const Expression& value, const Expression& other) {
  return {Operation::only_if, {value, {Operation::is_filled, {other}}}};
}

// What the rows so far find in the next member.
struct Matches {
  std::uint64_t rows = 0;       // That find any.
  std::uint64_t pairs = 0;      // That they make.
  std::uint64_t base_rows = 0;  // Among those that find any.
};

// Follows the rows through the steps. It runs only joins that it knows to be within the limit.
class RowCount {
 public:
  RowCount(const Joined& object, catalog::Session& session)
      : object_(object),
        session_(session),
        whole_(object.plan({}, catalog::Session::name_of)),
        base_(object.graph.members.front().alias),
        rows_(object.table(base_).tagged.profile.rows),
        base_rows_(rows_) {}

  catalog::JoinEffect take(const Step& step, const JoinMeasure& pair) {
    const catalog::MemberJoin& join = object_.graph.joins[step.joins.front()];
    const bool left = join.type == catalog::JoinType::left;
    const auto known = step.joins.size() == 1 ? infer(step, join, pair) : std::nullopt;
    const Matches matches = known ? *known : count(step);
    const catalog::JoinEffect effect{
        .rows_before = rows_,
        .rows_after = matches.pairs + (left ? rows_ - matches.rows : 0),
        .base_rows_dropped = left ? 0 : base_rows_ - matches.base_rows,
        .multiplies = matches.pairs > matches.rows};
    if (left && matches.rows < rows_) optional_.insert(object_.graph.members[step.member].alias);
    rows_ = effect.rows_after;
    base_rows_ -= effect.base_rows_dropped;
    return effect;
  }

 private:
  // Often the measure of the two members alone says it all.
  [[nodiscard]] std::optional<Matches> infer(const Step& step, const catalog::MemberJoin& join,
                                             const JoinMeasure& pair) const {
    if (rows_ == 0) return Matches();
    const bool forwards = join.to.alias == object_.graph.members[step.member].alias;
    const std::string& near_alias = forwards ? join.from.alias : join.to.alias;
    const KeyMeasure& near = forwards ? pair.from : pair.to;
    const std::uint64_t matched = near.rows - near.nulls.value - near.orphans.value;
    if (near_alias == base_ && rows_ == near.rows && base_rows_ == near.rows) {
      return Matches{matched, pair.result_rows.value, matched};
    }
    const bool each_finds_one = matched == near.rows && pair.result_rows.value == near.rows;
    if (each_finds_one && !optional_.contains(near_alias)) return Matches{rows_, rows_, base_rows_};
    return std::nullopt;
  }

  Matches count(const Step& step) {
    const std::string& alias = object_.graph.members[step.member].alias;
    JoinKeys keys;
    for (const std::size_t index : step.joins) {
      const catalog::MemberJoin& join = object_.graph.joins[index];
      const JoinKeys more = object_.keys(join);
      keys.append(join.to.alias == alias ? more : JoinKeys{more.to, more.from});
    }
    Plan plan = whole_;
    plan.joins.resize(step.member - 1);
    plan.joins.push_back({Plan::Keep::matches,
                          KeyedTable::of(object_, alias, keys.to).counts().as(alias),
                          JoinKeys{keys.from, key_fields(alias, keys.to.size())}.condition()});
    Expressions fields{{Operation::count_rows}, {Operation::sum, {rows_field(alias)}}};
    if (rows_ > base_rows_) fields.push_back({Operation::count_distinct, {number_base_rows(plan)}});
    const auto counts = run_counts(session_, std::move(plan), fields).at(0);
    return {counts[0], counts[1], rows_ > base_rows_ ? counts[2] : counts[0]};
  }

  // Gives the plan's base a column that tells its rows apart.
  Expression number_base_rows(Plan& plan) const {
    Plan numbered{.from = plan.from};
    UniqueNames names;
    for (const auto& column : object_.table(base_).tagged.profile.columns) {
      numbered.fields.push_back(
          {names.claim_like(column.name), Expression::column(base_, column.name)});
    }
    const std::string number = names.claim_like("row");
    numbered.fields.push_back({number, {Operation::row_number}});
    plan.from = std::move(numbered).as(base_);
    return Expression::column(base_, number);
  }

  const Joined& object_;
  catalog::Session& session_;
  Plan whole_;
  std::string base_;
  std::uint64_t rows_;
  std::uint64_t base_rows_;
  std::set<std::string> optional_;  // Members that a left join has left null in some rows.
};

std::uint64_t most_rows(const Joined& object, const catalog::QueryLimits& limits) {
  std::uint64_t most = limits.join_rows;
  for (const auto& [id, table] : object.tables) most = std::max(most, table.tagged.profile.rows);
  return most;
}

// What a join of two members' keys, each with its number of rows, has counted.
struct PairCounts {
  struct Side {
    std::uint64_t keys = 0;
    std::uint64_t rows = 0;
    std::uint64_t matched_rows = 0;
  };
  Side a;
  Side b;
  std::uint64_t shared_keys = 0;
  std::uint64_t pairs = 0;
};

KeyMeasure measure_of(const KeyedTable& side, const PairCounts::Side& counted,
                      std::uint64_t shared_keys) {
  const std::uint64_t rows = std::max(side.table.tagged.profile.rows, counted.rows);
  KeyMeasure measure{.rows = rows,
                     .nulls = Count::exactly(rows - counted.rows),
                     .distinct = Count::exactly(counted.keys),
                     .orphans = Count::exactly(counted.rows - counted.matched_rows)};
  set_shares(measure, Count::exactly(shared_keys));
  return measure;
}

}  // namespace

std::vector<JoinMeasure> measure_joins(const Joined& object, catalog::Session& session) {
  std::vector<JoinMeasure> measures;
  measures.reserve(object.graph.joins.size());
  for (const auto& join : object.graph.joins)
    measures.push_back(measure_pair(object, join, session));

  const std::uint64_t limit = most_rows(object, session.limits());
  RowCount rows(object, session);
  for (const Step& step : steps_of(object.graph)) {
    JoinMeasure& measure = measures[step.joins.front()];
    const std::uint64_t after = measure.effect.emplace(rows.take(step, measure)).rows_after;
    if (after <= limit) continue;
    throw catalog::Conflict(label_of(object.graph.joins[step.joins.front()]) + " would make " +
                            std::to_string(after) + " rows, and the limit is " +
                            std::to_string(limit) +
                            "; add a column to its key, or raise join_rows");
  }
  return measures;
}

JoinMeasure measure_pair(const Joined& object, const catalog::MemberJoin& join,
                         catalog::Session& session) {
  const JoinKeys keys = object.keys(join);
  const KeyedTable from = KeyedTable::of(object, join.from.alias, keys.from);
  const KeyedTable to = KeyedTable::of(object, join.to.alias, keys.to);
  const JoinKeys fields{key_fields("a", keys.from.size()), key_fields("b", keys.to.size())};
  const Expression a = rows_field("a");
  const Expression b = rows_field("b");
  const Expression pairs{Operation::times, {a, b}};
  const auto count = [&](const KeyedTable& first, const char* alias, Plan::Keep keep,
                         const KeyedTable& second, const char* second_alias) {
    const auto found =
        run_counts(session,
                   {.from = first.counts().as(alias),
                    .joins = {{keep, second.counts().as(second_alias), fields.condition()}}},
                   {{Operation::count, {a}},
                    {Operation::sum, {a}},
                    {Operation::sum, {where_filled(a, b)}},
                    {Operation::count, {b}},
                    {Operation::sum, {b}},
                    {Operation::sum, {where_filled(b, a)}},
                    {Operation::count, {pairs}},
                    {Operation::sum, {pairs}}})
            .at(0);
    return PairCounts{
        {found[0], found[1], found[2]}, {found[3], found[4], found[5]}, found[6], found[7]};
  };
  // Not every database has a full join.
  const bool in_halves = session.server() != nullptr;
  auto counts = count(from, "a", in_halves ? Plan::Keep::left : Plan::Keep::both, to, "b");
  if (in_halves) counts.b = count(to, "b", Plan::Keep::left, from, "a").b;
  return {.exact = true,
          .cardinality =
              catalog::cardinality_of(counts.a.keys < counts.a.rows, counts.b.keys < counts.b.rows),
          .from = measure_of(from, counts.a, counts.shared_keys),
          .to = measure_of(to, counts.b, counts.shared_keys),
          .result_rows = Count::exactly(counts.pairs)};
}

}  // namespace dovetail::joins
