#include "joins/shaping/inquiry.h"

#include <arrow/type.h>
#include <chrono>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/query/language/afterwards.h"
#include "catalog/sources/databases/link.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/derived_reader.h"

namespace dovetail::joins {
namespace {

using catalog::ColumnType;
using catalog::Plan;

constexpr std::uint64_t most_bytes = 256 << 20;
constexpr std::uint64_t most_cells_afterwards = 1'000'000;

class Renamed final : public catalog::DerivedReader {
 public:
  Renamed(std::unique_ptr<Reader> inner, const std::vector<std::string>& names) {
    inner_ = std::move(inner);
    schema_ = inner_->schema()->WithNames(names).ValueOrDie();
  }

 private:
  Step new_step() override {
    return [](catalog::Batch& /*batch*/) {};
  }
};

class HeldRows final : public catalog::Result {
 public:
  HeldRows(catalog::ValueRows rows, std::span<const catalog::Term> terms) : rows_(std::move(rows)) {
    for (const catalog::Term& term : terms)
      columns.emplace_back(
          term.name, term.type.type == ColumnType::binary ? ColumnType::text : term.type.type);
  }

  bool next(Row& row) override {
    if (next_ == rows_.size()) return false;
    std::ranges::copy(rows_[next_++], row.begin());
    return true;
  }

 private:
  catalog::ValueRows rows_;
  std::size_t next_ = 0;
};

// What follows THEN needs all the groups.
catalog::Compiled compiled_for_running(const catalog::Query& query,
                                       const catalog::Dataset& dataset) {
  catalog::Compiled compiled = compile(query, dataset);
  catalog::ValueRows none;
  work_out_afterwards(compiled, none);
  for (const auto& afterwards : compiled.afterwards) {
    compiled.plan.limit.reset();
    compiled.columns[afterwards.column].type = {ColumnType::float_};
  }
  return compiled;
}

Plan counting(Plan source) {
  source.fields = {{"n", {catalog::Expression::Operation::count_rows}}};
  return source;
}

}  // namespace

Inquiry::Inquiry(const catalog::Recipe& recipe, const catalog::Dataset& dataset,
                 const catalog::Query& query, catalog::Engine& engine, const std::stop_token& stop)
    : recipe_(recipe),
      query_(query),
      compiled_(compiled_for_running(query, dataset)),
      total_(counting(dataset.source)),
      session_(engine.open_for({&compiled_.plan, 1}, recipe.tables, stop)) {}

std::vector<std::string> Inquiry::names() const {
  return std::ranges::to<std::vector>(columns() | std::views::transform(&catalog::Term::name));
}

std::vector<catalog::SqlType> Inquiry::types() const {
  return std::ranges::to<std::vector>(columns() | std::views::transform(&catalog::Term::type));
}

catalog::ValueRows Inquiry::rows(std::uint64_t most_cells) try {
  if (!compiled_.afterwards.empty()) most_cells = most_cells_afterwards;
  catalog::ValueRows rows;
  std::uint64_t bytes = 0;
  std::uint64_t grouped = 0;
  visit_typed_rows(*session_.query(plan_with_sizes()), types(), [&](catalog::ValueRow& row) {
    if (compiled_.group_size) {
      grouped += std::stoull(row.back().value());
      row.pop_back();
    }
    for (const auto& value : row) bytes += value ? value->size() : 0;
    if (bytes > most_bytes || (rows.size() + 1) * row.size() > most_cells)
      throw catalog::Invalid(std::format(
          "the result has more than {} cells or 256 MiB; ask for less, or export it", most_cells));
    rows.push_back(std::move(row));
  });
  const bool is_whole = rows.size() < compiled_.plan.limit.value_or(UINT64_MAX);
  if (is_whole && compiled_.group_size) matching_ = grouped;
  if (is_whole && !query_.summarizes()) matching_ = rows.size();
  work_out_afterwards(compiled_, rows);
  if (query_.limit != 0 && rows.size() > query_.limit) rows.resize(query_.limit);
  return rows;
} catch (const catalog::Invalid&) {
  throw;
} catch (const catalog::Failure& failure) {
  // Such as an overflow or a time limit, which whoever asked should hear of.
  throw catalog::Conflict(recipe_.names_hidden_inputs ? "the query failed" : failure.what());
}

std::unique_ptr<catalog::Reader> Inquiry::reader() {
  if (compiled_.afterwards.empty())
    return std::make_unique<Renamed>(session_.query(compiled_.plan), names());
  return reader_of(std::make_unique<HeldRows>(rows(most_cells_afterwards), columns()), [] {});
}

// The sizes of the groups spare a second scan for the number of matching rows.
Plan Inquiry::plan_with_sizes() const {
  Plan plan = compiled_.plan;
  if (compiled_.group_size) plan.fields.push_back({"n", *compiled_.group_size});
  return plan;
}

std::pair<std::uint64_t, std::uint64_t> Inquiry::count_rows() {
  const auto count = [&](const Plan& plan) {
    return std::stoull(session_.rows(plan).at(0).at(0).value());
  };
  const std::uint64_t matching = matching_ ? *matching_ : count(compiled_.matching);
  return {matching, query_.filter.empty() ? matching : count(total_)};
}

catalog::SqlDialect Inquiry::dialect() const {
  return server() != nullptr ? server()->dialect() : catalog::SqlDialect::duckdb;
}

std::int64_t Inquiry::read_at() const {
  std::int64_t time = std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
  const auto is_fetched = [](const auto& each) {
    return !each.second.entry.details.path.empty() && each.second.entry.format != "sqlite";
  };
  if (server() == nullptr && std::ranges::any_of(recipe_.tables, is_fetched))
    time -= time % std::chrono::seconds(catalog::fetched_lifetime).count();
  return std::min(time, recipe_.oldest_extract.value_or(time));
}

std::vector<std::string> Inquiry::warnings() const {
  std::vector<std::string> all = compiled_.warnings;
  for (const auto& [id, table] : recipe_.tables) {
    const std::string name = recipe_.names_hidden_inputs ? "an input" : table.entry.name;
    if (const auto warning = table.warning(name)) all.push_back(*warning);
    if (table.tagged.stale && table.entry.details.path.empty())
      all.push_back("the inputs of " + name + " have changed since it was last refreshed");
  }
  return all;
}

}  // namespace dovetail::joins
