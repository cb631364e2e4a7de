#include "catalog/sources/databases/server.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <condition_variable>
#include <format>
#include <utility>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/sqlite_file.h"

namespace dovetail::catalog {
namespace {

// SQLite keeps an instant as text, in one of several spellings.
std::string above(const Watermark& mark, SqlDialect dialect) {
  const std::string column = qualified(mark.column, dialect);
  if (is_numeric(mark.type)) return column + " > " + mark.value;
  std::string value = mark.value.substr(0, mark.value.find('Z'));
  std::ranges::replace(value, 'T', ' ');
  if (dialect == SqlDialect::sqlite)
    return std::format("julianday({}) > julianday({})", column, quote_text(value, dialect));
  return std::format("{} > {} {}", column, mark.type == ColumnType::date ? "DATE" : "TIMESTAMP",
                     quote_text(value, dialect));
}

}  // namespace

struct Server::Seat {
  std::mutex mutex;
  std::condition_variable_any freed;
  bool is_taken = false;
  std::unique_ptr<Link> link;
};

// The use of the connection, which is kept for the next only after `keep`.
class Server::Lease {
 public:
  Lease(const Server& server, const std::stop_token& stop)
      : server_(server), seat_(server.seat_), stop_(stop) {
    std::unique_lock lock(seat_->mutex);
    if (!seat_->freed.wait(lock, stop, [&] { return !seat_->is_taken; })) throw Cancelled();
    seat_->is_taken = true;
    link_ = std::move(seat_->link);
  }

  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  ~Lease() {
    link_.reset();
    const std::scoped_lock lock(seat_->mutex);
    seat_->is_taken = false;
    seat_->freed.notify_one();
  }

  // A connection that has lain idle may have been dropped, so a second one is tried.
  template <class Work>
  auto start(const Work& work) {
    for (bool is_fresh = !link_;; is_fresh = true) {
      if (is_fresh) link_ = server_.connect();
      link_->stop = stop_;
      try {
        return work(*link_);
      } catch (const Passing&) {
        if (is_fresh) throw;
      }
    }
  }

  void keep() { seat_->link = std::move(link_); }

 private:
  const Server& server_;
  std::shared_ptr<Seat> seat_;
  std::stop_token stop_;
  std::unique_ptr<Link> link_;
};

Server::Server() : seat_(std::make_shared<Seat>()) {}

std::unique_ptr<Server> Server::at(const std::string& location, const std::string& identity) {
  if (!Url::is_one(location)) return is_sqlite_file(location) ? sqlite_at(location) : nullptr;
  const Url url(location);
  if (url.scheme.starts_with("postgres")) return postgresql_at(url);
  if (url.scheme == "mysql" || url.scheme == "mariadb") return mysql_at(url);
  return url.scheme == "trino" ? trino_at(url, identity) : nullptr;
}

ValueRows Server::rows(const std::string& sql, const std::stop_token& stop) const {
  Lease lease(*this, stop);
  ValueRows rows = lease.start([&](Link& link) { return link.rows(sql); });
  lease.keep();
  return rows;
}

void Server::each_row(const std::string& sql, const std::stop_token& stop,
                      std::chrono::seconds time_limit,
                      const std::function<void(const Result::Row&)>& visit) const {
  Lease lease(*this, stop);
  const auto result = lease.start([&](Link& link) {
    link.time_limit = time_limit;
    return link.query(sql);
  });
  for (Result::Row row(result->columns.size()); result->next(row);) visit(row);
  lease.keep();
}

std::unique_ptr<Reader> Server::query(const std::string& sql, const ReadOptions& options,
                                      std::uint64_t expected_rows) const {
  auto lease = std::make_unique<Lease>(*this, options.stop);
  auto result = lease->start([&](Link& link) {
    link.time_limit = options.limits.time;
    return link.query(sql);
  });
  return reader_of(std::move(result), [lease = std::move(lease)] { lease->keep(); }, expected_rows);
}

std::string Server::condition_for(const ReadOptions& options) const {
  if (options.watermark) return " WHERE " + above(*options.watermark, dialect());
  const auto test = options.key_filter.and_then([&](const KeyFilter& filter) {
    return key_test(qualified(filter.column, dialect()), filter);
  });
  return test ? " WHERE " + *test : "";
}

std::unique_ptr<Reader> Server::open(const std::string& locator, const ReadOptions& options) const {
  return query(select_from(options.columns, locator, dialect()) + condition_for(options), options);
}

Relation Server::relation_of(const Entry& table, std::string alias) {
  Plan plan{.from = {table.details.path, alias}};
  if (std::ranges::none_of(table.details.columns, &DeclaredColumn::needs_cast)) return plan.from;
  for (const DeclaredColumn& column : table.details.columns) {
    const Expression value = Expression::column(alias, column.name);
    plan.fields.push_back({column.name, column.needs_cast
                                            ? Expression{Expression::Operation::as_text, {value}}
                                            : value});
  }
  return std::move(plan).as(std::move(alias));
}

Entry Server::view_entry(const std::string& name) const {
  // Trino folds names, even in quotes.
  Entry entry = entry_for(schema_for_views(),
                          dialect() == SqlDialect::trino ? boost::to_lower_copy(name) : name);
  entry.is_view = true;
  return entry;
}

void Server::create_view(const Entry& view, const Plan& plan, bool replaces,
                         const std::string& identity, const std::stop_token& stop) const {
  if (!identity.empty() && !may_create_views(identity))
    throw Conflict("the target's own permissions do not let " + identity + " create views");
  const auto link = connect();
  link->stop = stop;
  link->change(view_statements(view.locator, to_sql(plan, dialect()), replaces));
}

}  // namespace dovetail::catalog
