#include "catalog/query/engine.h"

#include <algorithm>
#include "catalog/query/functions.h"
#include "catalog/query/sql.h"
#include "catalog/query/stage.h"
#include "catalog/query/staging_cache.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/parallel.h"

namespace dovetail::catalog {
namespace {

// Not by OFFSET: DuckDB moves the filters of a join below that, and then skips other rows.
std::string filter_of(const Table& table) {
  return table.skipped_rows == 0
             ? ""
             : " WHERE file_row_number >= " + std::to_string(table.skipped_rows);
}

// Not so where its values did not fit, or where SQLite was told no type.
bool has_declared_types(const Table& table) {
  return std::ranges::equal(table.entry.details.columns, table.tagged.profile.columns, {},
                            &DeclaredColumn::type, &ColumnProfile::type);
}

}  // namespace

namespace fs = std::filesystem;

TableName Session::name_of(access::ResourceId id) {
  return {"table_" + std::to_string(static_cast<std::uint64_t>(id))};
}

std::string Session::sql_of(const Plan& plan) const {
  if (database_) return to_sql(plan, SqlDialect::duckdb);
  const auto in_database = [&](const TableName& name, const std::string& alias) {
    return Server::relation_of(remote_.tables.at(name), alias);
  };
  return to_sql(plan.with_tables(in_database), remote_.server->dialect());
}

std::unique_ptr<Reader> Session::query(const Plan& plan, std::uint64_t expected_rows) {
  if (database_) return database_->query(sql_of(plan), expected_rows);
  return remote_.server->query(sql_of(plan), {.limits = limits_, .stop = remote_.stop},
                               expected_rows);
}

ValueRows Session::rows(const Plan& plan) { return first_rows(*query(plan)); }

std::unique_ptr<Server> server_of(const Tables& tables) {
  std::unique_ptr<Server> common;
  for (const auto& [id, table] : tables) {
    auto server = table.is_plain_sql() ? Server::at(table.location, table.identity) : nullptr;
    if (!server || (common && common->instance() != server->instance())) return nullptr;
    common = std::move(server);
  }
  return common;
}

SqlDialect dialect_for(const Tables& tables) {
  const auto home = server_of(tables);
  return home ? home->dialect() : SqlDialect::duckdb;
}

Engine::Engine(const fs::path& folder, const QueryLimits& limits) : limits_(limits) {
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
  const fs::path root = fs::canonical(folder);
  limits_.spill_folder = root / "spill";
  fs::remove_all(limits_.spill_folder);
  fs::create_directory(limits_.spill_folder);
  cache_ = std::make_unique<StagingCache>(root / "cache", limits_);
}

Engine::~Engine() = default;

StagingCache::Pin Engine::stage(const Table& table, const std::stop_token& stop) {
  table.check_unchanged();
  return cache_->pin(table, stop);
}

void Engine::forget(const std::string& location, const std::string& locator) {
  cache_->forget(location, locator);
}

Session Engine::open(const Tables& tables, const std::stop_token& stop) {
  if (Session::Remote remote{server_of(tables), {}, stop}; remote.server) {
    for (const auto& [id, table] : tables) remote.tables[Session::name_of(id)] = table.entry;
    return {std::nullopt, std::move(remote), limits_};
  }

  return open_here(tables, stop);
}

Session Engine::open_for(std::span<const Plan> plans, const Tables& tables,
                         const std::stop_token& stop) try {
  if (!std::ranges::all_of(tables,
                           [](const auto& each) { return has_declared_types(each.second); }))
    return open_here(tables, stop);
  Session session = open(tables, stop);
  for (const Plan& plan : plans) std::ignore = session.sql_of(plan);
  return session;
} catch (const BeyondDialect&) {
  return open_here(tables, stop);
}

Session Engine::open_here(const Tables& tables, const std::stop_token& stop) {
  std::vector<const Tables::value_type*> members;
  for (const auto& member : tables) members.push_back(&member);
  std::ranges::stable_sort(members, std::greater(),
                           [](auto* member) { return member->second.entry.bytes; });

  const auto pins = std::make_shared<std::vector<StagingCache::Pin>>(members.size());
  std::vector<std::string> files(members.size());
  parallel_for(members.size(), limits_.threads, [&](std::size_t index) {
    const Table& table = members[index]->second;
    table.check_unchanged();
    const auto plain = plain_parquet_file(table);
    if (!plain) (*pins)[index] = cache_->pin(table, stop);
    files[index] = plain ? *plain : (*pins)[index]->string();
  });

  DuckDb database({.allowed_files = files,

                   .limits = limits_,
                   .stop = stop,
                   .keep_alive = pins});
  for (std::size_t index = 0; index < members.size(); ++index) {
    database.run("CREATE VIEW " + Session::name_of(members[index]->first).front() +
                 " AS FROM read_parquet(" + quote_text(files[index], SqlDialect::duckdb) +
                 ", hive_partitioning = false)" + filter_of(members[index]->second));
  }
  return {std::move(database), {}, limits_};
}

}  // namespace dovetail::catalog
