#pragma once

#include "catalog/query/engine.h"
#include "catalog/query/language/compile.h"
#include "catalog/query/recipe.h"
#include "catalog/query/sql.h"
#include "catalog/query/value_rows.h"

namespace dovetail::joins {

// A query, ready to run where its tables are. The recipe must outlive it.
class Inquiry {
 public:
  Inquiry(const catalog::Recipe& recipe, const catalog::Dataset& dataset,
          const catalog::Query& query, catalog::Engine& engine, const std::stop_token& stop);

  [[nodiscard]] const std::vector<catalog::Term>& columns() const { return compiled_.columns; }
  [[nodiscard]] const std::vector<catalog::Plan::Field>& fields() const {
    return compiled_.plan.fields;
  }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::vector<catalog::SqlType> types() const;

  // Throws Invalid above `most_cells`, or above 256 MiB.
  catalog::ValueRows rows(std::uint64_t most_cells);

  // Of any number of rows. It may outlive this, and has the columns' names.
  std::unique_ptr<catalog::Reader> reader();

  // Those that pass the filter, and all. It is quicker after `rows`.
  std::pair<std::uint64_t, std::uint64_t> count_rows();

  [[nodiscard]] std::string sql() const { return session_.sql_of(plan_with_sizes()); }
  [[nodiscard]] const catalog::Server* server() const { return session_.server(); }
  [[nodiscard]] catalog::SqlDialect dialect() const;
  [[nodiscard]] std::int64_t read_at() const;  // In seconds since 1970.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  [[nodiscard]] catalog::Plan plan_with_sizes() const;

  const catalog::Recipe& recipe_;
  catalog::Query query_;
  catalog::Compiled compiled_;
  catalog::Plan total_;
  catalog::Session session_;
  std::optional<std::uint64_t> matching_;  // If `rows` has seen them all.
};

}  // namespace dovetail::joins
