#pragma once

#include <map>
#include <mutex>
#include <set>
#include "catalog/query/plan.h"
#include "catalog/query/sql.h"
#include "catalog/sources/connector.h"
#include "catalog/sources/databases/link.h"
#include "catalog/sources/url.h"

namespace dovetail::catalog {

// A database that runs SQL. It holds one connection, for which its readers take turns, so a thread
// must finish or drop one reader before it asks for anything else.
class Server : public Connector {
 public:
  // Null if the location is no such database.
  static std::unique_ptr<Server> at(const std::string& location, const std::string& identity = {});

  [[nodiscard]] Listing list() const override;
  [[nodiscard]] std::unique_ptr<Reader> open(const std::string& locator,
                                             const ReadOptions& options) const override;
  [[nodiscard]] std::string fingerprint(const std::string& /*locator*/) const override {
    return "";
  }
  [[nodiscard]] bool allows(const NativeIdentity& identity,
                            const std::string& locator) const override;

  // The reader may outlive the server.
  [[nodiscard]] std::unique_ptr<Reader> query(const std::string& sql, const ReadOptions& options,
                                              std::uint64_t expected_rows = 0) const;
  [[nodiscard]] ValueRows rows(const std::string& sql, const std::stop_token& stop = {}) const;
  void each_row(const std::string& sql, const std::stop_token& stop,
                std::chrono::seconds time_limit,
                const std::function<void(const Result::Row&)>& visit) const;

  // The table in a plan, with its columns as they are read.
  [[nodiscard]] static Relation relation_of(const Entry& table, std::string alias);

  // How it will list a view of ours with this name.
  [[nodiscard]] Entry view_entry(const std::string& name) const;

  // It runs with the rights of whoever reads it. Throws Conflict if `identity` may create none
  // here.
  void create_view(const Entry& view, const Plan& plan, bool replaces, const std::string& identity,
                   const std::stop_token& stop) const;

  [[nodiscard]] virtual SqlDialect dialect() const = 0;

  // Servers with the same answer can use each other's tables in one statement.
  [[nodiscard]] virtual std::string instance() const = 0;

  // Whether its tables are profiled by queries, in place of being read.
  [[nodiscard]] virtual bool pushes_down() const { return false; }

  // SQL for whether the key of a value passes the filter, or nothing if it cannot work out hashes.
  [[nodiscard]] virtual std::optional<std::string> key_test(const std::string& /*value*/,
                                                            const KeyFilter& /*filter*/) const {
    return std::nullopt;
  }

 protected:
  // The rows of each begin with the schema and the table.
  struct CatalogQueries {
    // Then whether it is a `table`, a `view` or `foreign`, a text that changes with its rows or
    // else null, its bytes, and its comment.
    std::string tables;
    // Then the column, its type and its comment, in order.
    std::string columns;
    // Then the constraint, `p`, `u` or `f`, and the column; for `f` the parent's schema, table and
    // column. By constraint, and in its order. Empty where there are none.
    std::string keys;
  };

  Server();

  [[nodiscard]] virtual std::unique_ptr<Link> connect() const = 0;
  [[nodiscard]] virtual CatalogQueries catalog_queries() const = 0;

  // Sets `type` and `needs_cast`.
  virtual void read_type(std::string_view native, DeclaredColumn& column) const = 0;

  [[nodiscard]] virtual std::vector<std::string> path_of(const std::string& schema,
                                                         const std::string& table) const {
    return {schema, table};
  }
  [[nodiscard]] virtual bool profiles_views() const { return false; }

  // A query for the schemas and tables of which the identity sees every row and column.
  [[nodiscard]] virtual std::string readable_by(const std::string& /*identity*/) const {
    return "";
  }

  [[nodiscard]] virtual std::string schema_for_views() const = 0;
  [[nodiscard]] virtual bool may_create_views(const std::string& identity) const = 0;
  [[nodiscard]] virtual std::vector<std::string> view_statements(const std::string& view,
                                                                 const std::string& select,
                                                                 bool replaces) const = 0;

  [[nodiscard]] std::string literal(std::string_view text) const {
    return quote_text(text, dialect());
  }
  [[nodiscard]] Entry entry_for(const std::string& schema, const std::string& table) const;

 private:
  struct Seat;
  class Lease;

  void add_columns(std::map<std::string, Entry>& entries, const std::string& query) const;
  void add_keys(std::map<std::string, Entry>& entries, const std::string& query) const;
  [[nodiscard]] std::string condition_for(const ReadOptions& options) const;

  std::shared_ptr<Seat> seat_;
  mutable std::mutex readable_mutex_;
  mutable std::map<std::string, std::set<std::string>> readable_;  // By identity.
};

// Each is a file of its own.
std::unique_ptr<Server> postgresql_at(const Url& url);
std::unique_ptr<Server> mysql_at(const Url& url);
std::unique_ptr<Server> trino_at(const Url& url, const std::string& identity);
std::unique_ptr<Server> sqlite_at(const std::string& file);

}  // namespace dovetail::catalog
