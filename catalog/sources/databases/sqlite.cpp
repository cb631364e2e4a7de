#include <filesystem>
#include <format>
#include "catalog/sources/databases/links.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/fingerprint.h"

namespace dovetail::catalog {
namespace {

constexpr std::string_view relations = R"(
    SELECT name, type FROM pragma_table_list
    WHERE schema = 'main' AND type IN ('table', 'view') AND name NOT LIKE 'sqlite!_%' ESCAPE '!')";

// Asking for the columns of a view fails if its tables are gone.
constexpr std::string_view columns = R"(
    SELECT '', t.name, c.name, c.type, '' FROM ({}) t, pragma_table_xinfo(t.name) c WHERE t.type = 'table' ORDER BY t.name, cid)";

// A foreign key that names no columns refers to the primary key. Names match in any letter case.
constexpr std::string_view keys = R"(
    WITH t AS MATERIALIZED (SELECT name FROM ({}) WHERE type = 'table')
    SELECT '', t.name, '', 'p', c.name, '', '', '', pk AS position FROM t, pragma_table_info(t.name) c WHERE pk > 0
    UNION ALL
    SELECT '', t.name, i.name, 'u', c.name, '', '', '', seqno FROM t, pragma_index_list(t.name) i, pragma_index_info(i.name) c
    WHERE "unique" AND origin <> 'pk' AND NOT partial
    UNION ALL
    SELECT '', t.name, f.id, 'f', "from", '', parent.name,
      (SELECT name FROM pragma_table_info(parent.name) WHERE iif(f."to" IS NULL, pk = f.seq + 1, name = f."to" COLLATE NOCASE)), f.seq
    FROM t, pragma_foreign_key_list(t.name) f JOIN t AS parent ON parent.name = f."table" COLLATE NOCASE
    ORDER BY 2, 3, 4, position)";

class Sqlite final : public Server {
 public:
  // The log lies beside the file itself, and not beside a link to it.
  explicit Sqlite(const std::string& file) {
    std::error_code error;
    file_ = std::filesystem::canonical(file, error);
    if (error) file_ = file;
  }

  [[nodiscard]] SqlDialect dialect() const override { return SqlDialect::sqlite; }
  [[nodiscard]] std::string instance() const override { return file_; }
  [[nodiscard]] std::string fingerprint(const std::string& /*locator*/) const override {
    return file_fingerprint(file_) + log_fingerprint(file_);
  }

  [[nodiscard]] bool allows(const NativeIdentity& identity,
                            const std::string& /*locator*/) const override {
    return identity.on_this_machine && identity.on_this_machine->may_read(file_);
  }

 protected:
  [[nodiscard]] std::unique_ptr<Link> connect() const override { return link_to_sqlite(file_); }
  [[nodiscard]] std::vector<std::string> path_of(const std::string& /*schema*/,
                                                 const std::string& table) const override {
    return {table};
  }

  [[nodiscard]] CatalogQueries catalog_queries() const override {
    return {std::format("SELECT '', name, type, {}, 0, '' FROM ({})", literal(fingerprint("")),
                        relations),
            std::format(columns, relations), std::format(keys, relations)};
  }

  void read_type(std::string_view native, DeclaredColumn& column) const override {
    column.type = type_in_sqlite(native).value_or(ColumnType::text);
  }

  [[nodiscard]] std::string schema_for_views() const override { return ""; }

  [[nodiscard]] bool may_create_views(const std::string& identity) const override {
    const auto account = FileIdentity::named(identity);
    return account && account->may_write(file_);
  }

  [[nodiscard]] std::vector<std::string> view_statements(const std::string& view,
                                                         const std::string& select,
                                                         bool replaces) const override {
    std::vector<std::string> statements{std::format("CREATE VIEW {} AS {}", view, select)};
    if (replaces) statements.insert(statements.begin(), "DROP VIEW IF EXISTS " + view);
    return statements;
  }

 private:
  std::string file_;
};

}  // namespace

std::unique_ptr<Server> sqlite_at(const std::string& file) {
  return std::make_unique<Sqlite>(file);
}

}  // namespace dovetail::catalog
