#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>
#include "catalog/model/column_type.h"
#include "catalog/query/value_rows.h"

namespace dovetail::catalog {

struct ResultColumn {
  std::string name;
  std::optional<ColumnType> type;  // Absent where each value has its own.
};

// The rows of a query as they arrive, each value spelled plainly, and binary as its bytes.
class Result {
 public:
  using Row = std::vector<std::optional<std::string_view>>;

  virtual ~Result() = default;

  std::vector<ResultColumn> columns;

  // `row` has a place for each column, and is valid until the next call. False at the end.
  virtual bool next(Row& row) = 0;
};

// One connection, which runs one statement at a time. Everything throws Cancelled, Passing if the
// connection is lost, or a Failure that quotes no value. After that, or after a result that was not
// read to its end, it is of no more use.
class Link {
 public:
  virtual ~Link() = default;

  // In a read-only snapshot. The link must outlive the result.
  virtual std::unique_ptr<Result> query(const std::string& sql) = 0;

  // As one transaction, where the database has such for them.
  virtual void change(std::span<const std::string> statements) = 0;

  // For a small result.
  ValueRows rows(const std::string& sql);

  // These hold for the statements that follow.
  std::stop_token stop;
  std::chrono::seconds time_limit = std::chrono::hours(1);
};

// Calls `on_end` once it has read all rows. It keeps that, and so what that holds, no longer.
std::unique_ptr<Reader> reader_of(std::unique_ptr<Result> result,
                                  std::move_only_function<void()> on_end,
                                  std::uint64_t expected_rows = 0);

}  // namespace dovetail::catalog
