#include "catalog/sources/databases/server.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <condition_variable>
#include <format>
#include <ranges>
#include <utility>
#include "catalog/model/enum_names.h"
#include "catalog/model/failure.h"
#include "catalog/sources/databases/sqlite_file.h"
#include "catalog/values/keys.h"

namespace dovetail::catalog {
namespace {

std::string text_of(const std::optional<Value>& value) { return value.value_or(""); }

// SQLite keeps an instant as text, in one of several spellings.
std::string above(const Watermark& mark, SqlDialect dialect) {
  const std::string column = quote_name(mark.column, dialect);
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
                      const std::function<void(const Result::Row&)>& visit) const {
  Lease lease(*this, stop);
  const auto result = lease.start([&](Link& link) { return link.query(sql); });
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

Entry Server::entry_for(const std::string& schema, const std::string& table) const {
  Entry entry{.name = schema.empty() ? table : schema + '.' + table,
              .format = std::string(name_of(dialect())),
              .details = {.path = path_of(schema, table)}};
  for (const std::string& part : entry.details.path)
    entry.locator += (entry.locator.empty() ? "" : ".") + quote_name(part, dialect());
  return entry;
}

Listing Server::list() const {
  const CatalogQueries queries = catalog_queries();
  std::map<std::string, Entry> entries;
  for (const auto& row : rows(queries.tables)) {
    Entry entry = entry_for(text_of(row[0]), text_of(row[1]));
    entry.is_view = row[2] == "view";
    entry.details.on_request = row[2] != "table" && !profiles_views();
    entry.details.is_volatile = !row[3];
    entry.fingerprint = text_of(row[3]);
    entry.bytes = std::stoull(row[4].value_or("0"));
    entry.comment = text_of(row[5]);
    entries.emplace(entry.locator, entry);
  }
  add_columns(entries, queries.columns);
  if (!queries.keys.empty()) add_keys(entries, queries.keys);
  Listing listing{
      std::ranges::to<std::vector>(entries | std::views::values | std::views::as_rvalue)};
  std::ranges::sort(listing.entries, {}, &Entry::name);
  for (std::string previous; Entry& entry : listing.entries) {
    // The table `b.c` of the schema `a` is not the table `c` of `a.b`.
    if (std::exchange(previous, entry.name) == entry.name) entry.name = entry.locator;
  }
  return listing;
}

void Server::add_columns(std::map<std::string, Entry>& entries, const std::string& query) const {
  std::map<std::string, std::string> signatures;
  for (const auto& row : rows(query)) {
    const auto table = entries.find(entry_for(text_of(row[0]), text_of(row[1])).locator);
    if (table == entries.end()) continue;
    DeclaredColumn column{.name = text_of(row[2]), .comment = text_of(row[4])};
    read_type(text_of(row[3]), column);
    signatures[table->first] += column.name + '\0' + text_of(row[3]) + '\0';
    table->second.details.columns.push_back(std::move(column));
  }
  if (dialect() == SqlDialect::sqlite) return;  // Its file says all.
  for (const auto& [locator, signature] : signatures)
    entries[locator].fingerprint += '/' + std::to_string(bytes_key(signature));
}

void Server::add_keys(std::map<std::string, Entry>& entries, const std::string& query) const {
  const ValueRows all = rows(query);
  const auto same_constraint = [](const auto& a, const auto& b) {
    return std::ranges::equal(std::span(a).first(4), std::span(b).first(4));
  };
  for (const auto parts : all | std::views::chunk_by(same_constraint)) {
    const auto& first = parts.front();
    const auto table = entries.find(entry_for(text_of(first[0]), text_of(first[1])).locator);
    if (table == entries.end()) continue;
    const auto names = [&](std::size_t field) {
      return std::ranges::to<std::vector>(
          parts | std::views::transform([=](const auto& row) { return text_of(row[field]); }));
    };
    EntryDetails& details = table->second.details;
    if (first[3] == "f") {
      details.references.push_back(
          {names(4), entry_for(text_of(first[5]), text_of(first[6])).locator, names(7)});
    } else if (!std::ranges::contains(names(4), "")) {
      details.keys.insert(first[3] == "p" ? details.keys.begin() : details.keys.end(), names(4));
    }
  }
}

std::string Server::condition_for(const ReadOptions& options) const {
  if (options.watermark) return " WHERE " + above(*options.watermark, dialect());
  const auto test = options.key_filter.and_then([&](const KeyFilter& filter) {
    return key_test(quote_name(filter.column, dialect()), filter);
  });
  return test ? " WHERE " + *test : "";
}

std::unique_ptr<Reader> Server::open(const std::string& locator, const ReadOptions& options) const {
  std::string columns;
  for (const std::string& column : options.columns)
    columns += (columns.empty() ? "" : ", ") + quote_name(column, dialect());
  return query(std::format("SELECT {} FROM {}{}", columns.empty() ? "*" : columns, locator,
                           condition_for(options)),
               options);
}

bool Server::allows(const NativeIdentity& identity, const std::string& locator) const {
  const std::scoped_lock lock(readable_mutex_);
  const auto [known, is_new] = readable_.try_emplace(identity.name);
  try {
    for (const auto& row : is_new ? rows(readable_by(identity.name)) : ValueRows())
      known->second.insert(entry_for(text_of(row[0]), text_of(row[1])).locator);
  } catch (const Failure&) {
    return false;  // A database that cannot be asked allows nothing.
  }
  return known->second.contains(locator);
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
