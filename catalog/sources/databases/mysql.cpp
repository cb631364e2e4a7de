#include <format>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/links.h"
#include "catalog/sources/databases/server.h"

namespace dovetail::catalog {
namespace {

// A time of change is to the second, so another change may follow under the same one. It is
// forgotten when the server starts.
constexpr std::string_view tables = R"(
    SELECT table_schema, table_name, CASE WHEN table_type = 'VIEW' THEN 'view' WHEN engine = 'FEDERATED' THEN 'foreign' ELSE 'table' END,
      CONCAT(create_time, ' ', update_time, IF(update_time >= NOW() - INTERVAL 1 SECOND, NOW(6), '')),
      data_length, IF(table_type = 'VIEW', '', table_comment)
    FROM information_schema.tables WHERE table_type <> 'SEQUENCE' AND {})";

constexpr std::string_view columns = R"(
    SELECT table_schema, table_name, column_name, data_type, column_comment
    FROM information_schema.columns WHERE extra NOT LIKE '%INVISIBLE%' AND {} ORDER BY ordinal_position)";

constexpr std::string_view keys = R"(
    SELECT table_schema, table_name, constraint_name,
      CASE WHEN referenced_table_name IS NOT NULL THEN 'f' WHEN constraint_name = 'PRIMARY' THEN 'p' ELSE 'u' END,
      column_name, referenced_table_schema, referenced_table_name, referenced_column_name
    FROM information_schema.key_column_usage WHERE {} ORDER BY 1, 2, 3, 4, ordinal_position)";

// Whether the account has a privilege everywhere, on a schema or on a table.
constexpr std::string_view granted = R"((
    EXISTS (SELECT 1 FROM information_schema.user_privileges WHERE {2} AND grantee = {0} AND privilege_type = {1})
    OR EXISTS (SELECT 1 FROM information_schema.schema_privileges s WHERE grantee = {0} AND privilege_type = {1}
      AND (BINARY t.table_schema = s.table_schema OR ({2} AND BINARY t.table_schema LIKE s.table_schema)))
    OR EXISTS (SELECT 1 FROM information_schema.table_privileges p WHERE grantee = {0} AND privilege_type = {1}
      AND BINARY p.table_schema = t.table_schema AND BINARY p.table_name = t.table_name)))";

class MySql final : public Server {
 public:
  explicit MySql(Url url) : url_(std::move(url)) {}

  [[nodiscard]] SqlDialect dialect() const override { return SqlDialect::mysql; }
  [[nodiscard]] std::string instance() const override {
    return std::format("mysql {} {} {} {}", url_.user, url_.host, url_.port,
                       url_.setting("socket"));
  }
  [[nodiscard]] bool pushes_down() const override { return url_.flag("push_down"); }

 protected:
  [[nodiscard]] std::unique_ptr<Link> connect() const override { return link_to_mysql(url_); }
  [[nodiscard]] bool profiles_views() const override { return url_.flag("profile_views"); }

  [[nodiscard]] CatalogQueries catalog_queries() const override {
    return {std::format(tables, scope()), std::format(columns, scope()),
            std::format(keys, scope())};
  }

  void read_type(std::string_view native, DeclaredColumn& column) const override {
    using enum ColumnType;
    static const std::map<std::string_view, ColumnType> types{
        {"tinyint", integer},     {"smallint", integer}, {"mediumint", integer},
        {"int", integer},         {"bigint", integer},   {"year", integer},
        {"decimal", decimal},     {"float", float_},     {"double", float_},
        {"date", date},           {"time", time},        {"datetime", timestamp},
        {"timestamp", timestamp}, {"json", json}};
    const auto found = types.find(native);
    const bool is_text = native.ends_with("char") || native.ends_with("text") || native == "enum" ||
                         native == "set" || native == "uuid";
    column.type = found != types.end() ? found->second : is_text ? text : binary;
  }

  // What a view shows to another reader cannot be told, so only tables count.
  [[nodiscard]] std::string readable_by(const std::string& identity) const override {
    return std::format(
        "SELECT table_schema, table_name FROM information_schema.tables t WHERE table_type <> "
        "'VIEW' AND {} AND {}",
        scope(), has(identity, "SELECT"));
  }

  [[nodiscard]] std::string schema_for_views() const override {
    if (url_.path.empty()) throw Conflict("the target's URL must name a database");
    return url_.path;
  }

  [[nodiscard]] bool may_create_views(const std::string& identity) const override {
    return !rows(std::format(
                     "SELECT 1 FROM (SELECT {} AS table_schema, '' AS table_name) t WHERE {}",
                     literal(url_.path), has(identity, "CREATE VIEW")))
                .empty();
  }

  [[nodiscard]] std::vector<std::string> view_statements(const std::string& view,
                                                         const std::string& select,
                                                         bool replaces) const override {
    return {std::format("CREATE {}SQL SECURITY INVOKER VIEW {} AS {}",
                        replaces ? "OR REPLACE " : "", view, select)};
  }

 private:
  [[nodiscard]] std::string scope() const {
    return url_.path.empty()
               ? "table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')"
               : "table_schema = " + literal(url_.path);
  }

  // With partial revokes, a global privilege may not hold here, and a schema's name is no pattern.
  [[nodiscard]] std::string has(const std::string& identity, std::string_view privilege) const {
    const std::size_t at = identity.rfind('@');
    const std::string account =
        std::format("'{}'@'{}'", identity.substr(0, at),
                    at == std::string::npos ? "%" : identity.substr(at + 1));
    const bool is_plain =
        rows("SHOW VARIABLES WHERE variable_name = 'partial_revokes' AND value = 'ON'").empty();
    return std::format(granted, "BINARY " + literal(account), literal(privilege), is_plain);
  }

  Url url_;
};

}  // namespace

std::unique_ptr<Server> mysql_at(const Url& url) { return std::make_unique<MySql>(url); }

}  // namespace dovetail::catalog
