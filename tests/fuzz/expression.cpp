#include "catalog/model/failure.h"
#include "catalog/query/language/afterwards.h"
#include "catalog/query/sql.h"

namespace catalog = dovetail::catalog;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it so.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  using enum catalog::ColumnType;
  catalog::Dataset table{{.from = {catalog::TableName{"t"}, "t"}}};
  for (const auto& [name, type] : {std::pair("n", integer),
                                   {"m", decimal},
                                   {"x", float_},
                                   {"s", text},
                                   {"d", date},
                                   {"t", timestamp},
                                   {"b", boolean}})
    table.columns.push_back(catalog::Term::of("t", {.name = name, .type = type}));
  const std::string item(reinterpret_cast<const char*>(data), size);
  const catalog::Query query = size % 2 == 0
                                   ? catalog::Query{.columns = {item}}
                                   : catalog::Query{.group_by = {"month(d)"}, .measures = {item}};
  const catalog::Compiled compiled = compile(query, table);
  catalog::ValueRows rows{{"2024-01-01", "1.5"}, {"2024-03-01", std::nullopt}, {std::nullopt, "0"}};
  work_out_afterwards(compiled, rows);
  for (const auto dialect : {catalog::SqlDialect::duckdb, catalog::SqlDialect::mysql})
    to_sql(compiled.plan, dialect);
  return 0;
} catch (const catalog::Failure&) {
  return 0;
}
