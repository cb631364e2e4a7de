#pragma once

#include <arrow/type_fwd.h>

#include <memory>

#include "catalog/query/duckdb.h"

namespace dovetail::catalog {

// A database of its own, with one connection to it.
class DuckDb::Connection {
 public:
  explicit Connection(DuckDbOptions options);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // A running statement. It is interrupted by the stop token and by the time limit.
  class Statement {
   public:
    Statement(std::shared_ptr<Connection> connection, const std::string& sql);
    ~Statement();
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;

    [[nodiscard]] std::shared_ptr<arrow::Schema> schema() const;

    // Null at the end.
    std::shared_ptr<arrow::RecordBatch> next();

   private:
    struct Running;

    [[noreturn]] void fail(const char* message = nullptr) const;

    std::shared_ptr<Connection> connection_;
    std::unique_ptr<Running> running_;
  };

 private:
  struct Handles;

  DuckDbOptions options_;
  std::string spill_folder_;  // Its own, and removed with it.
  std::unique_ptr<Handles> handles_;
};

}  // namespace dovetail::catalog
