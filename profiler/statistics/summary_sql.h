#pragma once

#include "catalog/sources/databases/server.h"

namespace dovetail::profiler {

// The queries that sum up the columns of a SELECT, in a database's dialect.
class SummarySql {
 public:
  using Column = catalog::DeclaredColumn;

  SummarySql(const catalog::Server& server, const std::string& select)
      : server_(server), dialect_(server.dialect()), from_(" FROM (" + select + ") AS t") {}

  [[nodiscard]] bool counts_exactly() const { return dialect_ != catalog::SqlDialect::trino; }

  // The rows, and then for each column its filled rows and its different values.
  [[nodiscard]] std::string counts(std::span<const Column> columns) const;

  // As the database spells them.
  struct Figures {
    using Figure = std::optional<std::string>;
    Figure least;
    Figure greatest;
    // Of text.
    Figure shortest;
    Figure longest;
    Figure mean_length;
    Figure blanks;
    // Of numbers.
    Figure sum;
    Figure variance;
    Figure zeros;
    Figure negatives;
    Figure finite;
  };

  [[nodiscard]] std::string figures(std::span<const Column> columns) const;
  // Takes those of the next column off the front of that query's row.
  static Figures take_figures(std::span<const Figures::Figure>& row, const Column& column);

  // These give values with their counts: the commonest, and at least those whose hash is low
  // enough.
  [[nodiscard]] std::string commonest(const Column& column, std::size_t limit) const;
  [[nodiscard]] std::string lowest(const Column& column, std::uint64_t highest_hash) const;

  [[nodiscard]] std::string sample(std::span<const Column> columns, double share) const;

 private:
  // It compares byte for byte.
  [[nodiscard]] std::string value(const Column& column) const;
  [[nodiscard]] std::string figures_of(const Column& column) const;

  const catalog::Server& server_;
  catalog::SqlDialect dialect_;
  std::string from_;
};

}  // namespace dovetail::profiler
