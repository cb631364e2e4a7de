#include <format>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/links.h"
#include "catalog/sources/databases/server.h"

namespace dovetail::catalog {
namespace {

// The bytes that catalog/values/keys.h hashes.
std::string key_bytes(const std::string& value, ColumnType type) {
  const std::string text = std::format("CAST({} AS VARCHAR)", value);
  if (type == ColumnType::binary) return value;
  if (type == ColumnType::timestamp)
    return std::format("to_utf8(IF({0} = date({0}), CAST(date({0}) AS VARCHAR), {1}))", value,
                       text);
  if (type == ColumnType::integer) return std::format("to_big_endian_64({})", value);
  if (is_numeric(type))
    return std::format(
        "IF({0} = TRY_CAST({0} AS BIGINT), to_big_endian_64(TRY_CAST({0} AS BIGINT)), "
        "to_utf8({1}))",
        value, text);
  if (type != ColumnType::text) return std::format("to_utf8({})", text);
  return std::format(
      "CASE WHEN length({0}) <= 20 AND regexp_like({0}, '\\A(0|-?[1-9][0-9]*)\\z') AND "
      "TRY_CAST({0} AS BIGINT) IS NOT NULL THEN to_big_endian_64(CAST({0} AS BIGINT)) "
      "WHEN length({0}) = 36 AND regexp_like({0}, "
      "'\\A[0-9A-Fa-f-]{{8}}(-[0-9A-Fa-f-]{{4}}){{3}}-[0-9A-Fa-f-]{{12}}\\z') THEN "
      "to_utf8(lower({0})) ELSE to_utf8({0}) END",
      text);
}

class Trino final : public Server {
 public:
  Trino(Url url, const std::string& identity)
      : url_(std::move(url)),
        user_(identity.empty() ? url_.user : identity),
        catalog_(url_.path.substr(0, url_.path.find('/'))) {
    if (url_.path.contains('/')) schema_ = url_.path.substr(catalog_.size() + 1);
    if (user_.empty()) user_ = "dovetail";
  }

  [[nodiscard]] SqlDialect dialect() const override { return SqlDialect::trino; }
  [[nodiscard]] std::string instance() const override {
    return std::format("trino {} {} {}", url_.user, url_.host, url_.port);
  }
  [[nodiscard]] bool pushes_down() const override { return url_.setting("push_down") != "false"; }

  // xxhash64 gives the most significant byte first, so bytes compare as the numbers do.
  [[nodiscard]] std::optional<std::string> key_test(const std::string& value,
                                                    const KeyFilter& filter) const override {
    const std::string hash = std::format("xxhash64({})", key_bytes(value, filter.type));
    if (filter.hashes.empty()) return std::format("{} <= X'{:016x}'", hash, filter.highest);
    std::string wanted;
    for (const std::uint64_t each : filter.hashes)
      wanted += std::format("{}X'{:016x}'", wanted.empty() ? "" : ",", each);
    return std::format("{} IN ({})", hash, wanted);
  }

  // Row filters and column masks show in a plan. Asking is slow, so an answer is kept for a minute.
  [[nodiscard]] bool allows(const NativeIdentity& identity,
                            const std::string& locator) const override {
    using Clock = std::chrono::steady_clock;
    static std::mutex mutex;
    static std::map<std::string, std::pair<Clock::time_point, bool>> answers;
    const std::string key = std::format("{}\n{}\n{}", instance(), identity.name, locator);
    std::unique_lock lock(mutex);
    if (const auto [end, answer] = answers[key]; Clock::now() < end) return answer;
    lock.unlock();
    const bool answer = has_same_plan(identity.name, locator);
    lock.lock();
    answers[key] = {Clock::now() + std::chrono::minutes(1), answer};
    return answer;
  }

 protected:
  [[nodiscard]] std::unique_ptr<Link> connect() const override {
    return link_to_trino(url_, user_);
  }
  [[nodiscard]] bool profiles_views() const override { return url_.flag("profile_views"); }
  [[nodiscard]] std::vector<std::string> path_of(const std::string& schema,
                                                 const std::string& table) const override {
    return {catalog_, schema, table};
  }

  [[nodiscard]] CatalogQueries catalog_queries() const override {
    if (catalog_.empty())
      throw Failure("its URL must name a catalog, as in trino://USER@HOST:8080/hive");
    const std::string information = quote_name(catalog_, dialect()) + ".information_schema";
    const auto scope = [&](std::string_view column) {
      return schema_.empty() ? std::format("{} <> 'information_schema'", column)
                             : std::format("{} = {}", column, literal(schema_));
    };
    return {
        std::format(R"(
        SELECT table_schema, t.table_name, IF(table_type = 'VIEW', 'view', 'table'), CAST(NULL AS VARCHAR), 0, comment
        FROM {}.tables t LEFT JOIN (SELECT * FROM system.metadata.table_comments WHERE catalog_name = {} AND {}) c
          ON schema_name = table_schema AND c.table_name = t.table_name
        WHERE {})",
                    information, literal(catalog_), scope("schema_name"), scope("table_schema")),
        std::format("SELECT table_schema, table_name, column_name, data_type, comment FROM "
                    "{}.columns WHERE {} ORDER BY ordinal_position",
                    information, scope("table_schema"))};
  }

  void read_type(std::string_view native, DeclaredColumn& column) const override {
    column.type = type_in_trino(native);
    column.needs_cast = column.type == ColumnType::text && !native.starts_with("varchar");
  }

  [[nodiscard]] std::string schema_for_views() const override {
    if (schema_.empty())
      throw Conflict(
          "the target's URL must name a schema, as in trino://USER@HOST:8080/hive/reports");
    return schema_;
  }

  // The statement runs as that user, and so Trino decides.
  [[nodiscard]] bool may_create_views(const std::string& identity) const override {
    return identity == user_;
  }

  [[nodiscard]] std::vector<std::string> view_statements(const std::string& view,
                                                         const std::string& select,
                                                         bool replaces) const override {
    return {std::format("CREATE {}VIEW {} SECURITY INVOKER AS {}", replaces ? "OR REPLACE " : "",
                        view, select)};
  }

 private:
  [[nodiscard]] bool has_same_plan(const std::string& identity, const std::string& locator) const
      try {
    const std::string explain = "EXPLAIN SELECT * FROM " + locator;
    return Trino(url_, identity).rows(explain) == rows(explain);
  } catch (const Failure&) {
    return false;
  }

  Url url_;
  std::string user_;
  std::string catalog_;
  std::string schema_;
};

}  // namespace

std::unique_ptr<Server> trino_at(const Url& url, const std::string& identity) {
  return std::make_unique<Trino>(url, identity);
}

}  // namespace dovetail::catalog
