#include <format>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/links.h"
#include "catalog/sources/databases/server.h"

namespace dovetail::catalog {
namespace {

// Partitions are read through their table, and what extensions bring along is not the user's.
constexpr std::string_view relations = R"(
    SELECT c.oid, nspname, relname, relkind, relowner, relnamespace, relrowsecurity, relforcerowsecurity, reloptions
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'm', 'v', 'f') AND NOT relispartition
      AND nspname !~ '^pg_' AND nspname <> 'information_schema'
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'))";

// The counters of writes stand still on a standby.
constexpr std::string_view tables = R"(
    WITH RECURSIVE r AS ({}),
    parts (root, part) AS (SELECT oid, oid FROM r UNION SELECT root, inhrelid FROM parts JOIN pg_inherits ON inhparent = part)
    SELECT nspname, r.relname, CASE r.relkind WHEN 'v' THEN 'view' WHEN 'f' THEN 'foreign' ELSE 'table' END,
      CASE WHEN r.relkind NOT IN ('v', 'f') AND NOT pg_is_in_recovery() AND current_setting('track_counts')::boolean
        THEN md5(string_agg(concat_ws(' ', p.relfilenode, pg_stat_get_tuples_inserted(part), pg_stat_get_tuples_updated(part),
          pg_stat_get_tuples_deleted(part)), ',' ORDER BY part)) END,
      sum(p.relpages)::bigint * current_setting('block_size')::bigint, obj_description(r.oid, 'pg_class')
    FROM r JOIN parts ON root = r.oid JOIN pg_class p ON p.oid = part
    GROUP BY r.oid, nspname, r.relname, r.relkind)";

constexpr std::string_view columns = R"(
    SELECT nspname, relname, attname, coalesce(base.typname, t.typname), col_description(r.oid, attnum)
    FROM ({}) r JOIN pg_attribute ON attrelid = r.oid JOIN pg_type t ON t.oid = atttypid
      LEFT JOIN pg_type base ON base.oid = t.typbasetype
    WHERE attnum > 0 AND NOT attisdropped ORDER BY r.oid, attnum)";

constexpr std::string_view keys = R"(
    SELECT r.nspname, r.relname, conname, contype, ours.attname, parent.nspname, parent.relname, theirs.attname
    FROM ({0}) r JOIN pg_constraint ON conrelid = r.oid
      CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY AS pair (our_number, their_number, position)
      JOIN pg_attribute ours ON (ours.attrelid, ours.attnum) = (conrelid, our_number)
      LEFT JOIN ({0}) parent ON parent.oid = confrelid
      LEFT JOIN pg_attribute theirs ON (theirs.attrelid, theirs.attnum) = (confrelid, their_number)
    WHERE contype IN ('p', 'u') OR (contype = 'f' AND parent.oid IS NOT NULL)
    ORDER BY r.oid, conname, position)";

// A view that runs with its reader's rights shows no more than its tables do.
constexpr std::string_view readable = R"(
    WITH RECURSIVE r AS ({}), me AS (SELECT * FROM pg_roles WHERE rolname = {}),
    closed (oid) AS (
      SELECT r.oid FROM r, me
      WHERE NOT has_schema_privilege(me.oid, relnamespace, 'USAGE')
        OR (NOT has_table_privilege(me.oid, r.oid, 'SELECT') AND EXISTS (
          SELECT FROM pg_attribute WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped
            AND NOT has_column_privilege(me.oid, r.oid, attnum, 'SELECT')))
        OR (relrowsecurity AND NOT rolsuper AND NOT rolbypassrls
          AND (relforcerowsecurity OR NOT pg_has_role(me.oid, relowner, 'USAGE')))
      UNION
      SELECT r.oid FROM closed JOIN pg_depend ON refobjid = closed.oid AND classid = 'pg_rewrite'::regclass
        JOIN pg_rewrite rule ON rule.oid = objid JOIN r ON r.oid = ev_class
      WHERE reloptions::text ~ 'security_invoker=(t|on|y|1)'
        OR (SELECT relrowsecurity FROM pg_class WHERE oid = closed.oid))
    SELECT nspname, relname FROM r, me WHERE r.oid NOT IN (SELECT oid FROM closed))";

class Postgres final : public Server {
 public:
  explicit Postgres(Url url) : url_(std::move(url)) {}

  [[nodiscard]] SqlDialect dialect() const override { return SqlDialect::postgresql; }
  [[nodiscard]] std::string instance() const override {
    return std::format("postgresql {} {} {} {} {}", url_.user, url_.host, url_.setting("host"),
                       url_.port, url_.path);
  }
  [[nodiscard]] bool pushes_down() const override { return url_.flag("push_down"); }

 protected:
  [[nodiscard]] std::unique_ptr<Link> connect() const override { return link_to_postgresql(url_); }
  [[nodiscard]] bool profiles_views() const override { return url_.flag("profile_views"); }

  [[nodiscard]] CatalogQueries catalog_queries() const override {
    return {std::format(tables, relations), std::format(columns, relations),
            std::format(keys, relations)};
  }

  void read_type(std::string_view native, DeclaredColumn& column) const override {
    using enum ColumnType;
    static const std::map<std::string_view, ColumnType> types{
        {"bool", boolean},  {"bytea", binary},        {"int2", integer},
        {"int4", integer},  {"int8", integer},        {"numeric", decimal},
        {"float4", float_}, {"float8", float_},       {"date", date},
        {"time", time},     {"timestamp", timestamp}, {"timestamptz", timestamp},
        {"text", text},     {"varchar", text},        {"json", json},
        {"jsonb", json}};
    const auto found = types.find(native);
    column.type = found != types.end() ? found->second : text;
    column.needs_cast = found == types.end() || column.type == json;
  }

  [[nodiscard]] std::string readable_by(const std::string& identity) const override {
    return std::format(readable, relations, literal(identity));
  }

  [[nodiscard]] std::string schema_for_views() const override {
    const auto schema = rows("SELECT current_schema()").at(0).at(0);
    if (!schema) throw Conflict("the target's search_path names no schema");
    return *schema;
  }

  [[nodiscard]] bool may_create_views(const std::string& identity) const override {
    return !rows(std::format("SELECT 1 FROM pg_roles WHERE rolname = {} AND "
                             "has_schema_privilege(oid, current_schema(), 'CREATE')",
                             literal(identity)))
                .empty();
  }

  [[nodiscard]] std::vector<std::string> view_statements(const std::string& view,
                                                         const std::string& select,
                                                         bool replaces) const override {
    std::vector<std::string> statements{
        std::format("CREATE VIEW {} WITH (security_invoker = true) AS {}", view, select)};
    if (replaces) statements.insert(statements.begin(), "DROP VIEW IF EXISTS " + view);
    return statements;
  }

 private:
  Url url_;
};

}  // namespace

std::unique_ptr<Server> postgresql_at(const Url& url) { return std::make_unique<Postgres>(url); }

}  // namespace dovetail::catalog
