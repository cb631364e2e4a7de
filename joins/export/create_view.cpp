#include "joins/export/create_view.h"

#include <format>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/duckdb_file.h"
#include "joins/export/script.h"

namespace dovetail::joins {
namespace {

using catalog::DuckDb;
using catalog::DuckDbFile;

constexpr auto dialect = catalog::SqlDialect::duckdb;

// The comment by which we know what is ours.
constexpr std::string_view mark = "Created by Dovetail";

std::string copy_called(const std::string& name) {
  return std::format("{}.{}", DuckDbFile::copies_schema, quote_name(name, dialect));
}

void drop_earlier_view(DuckDb& database, const std::string& name) {
  const std::string text = quote_text(name, dialect);
  const catalog::ValueRows holders = database.rows(std::format(R"(
      SELECT table_type = 'VIEW' AND table_comment = '{}' FROM information_schema.tables
      WHERE table_catalog = current_database() AND table_schema = 'main' AND lower(table_name) = lower({}))",
                                                               mark, text));
  if (!holders.empty() && holders[0][0] != "true") {
    throw catalog::Conflict("the target has a table or view called " + name +
                            " that Dovetail did not create; choose another name");
  }
  database.run("DROP VIEW IF EXISTS main." + quote_name(name, dialect));
  const catalog::ValueRows copies =
      database.rows(std::format(R"(
      SELECT table_name FROM duckdb_tables()
      WHERE schema_name = '{}' AND comment = '{}' AND starts_with(lower(table_name), lower({}) || '.'))",
                                DuckDbFile::copies_schema, mark, text));
  for (const auto& copy : copies) database.run("DROP TABLE " + copy_called(copy[0].value()));
}

void copy_in(DuckDb& database, const std::string& name, const std::string& parquet_file) {
  database.run(std::format("CREATE SCHEMA IF NOT EXISTS {}", DuckDbFile::copies_schema));
  database.run(std::format("CREATE TABLE {} AS FROM read_parquet({}, hive_partitioning = false)",
                           copy_called(name), quote_text(parquet_file, dialect)));
  database.run(std::format("COMMENT ON TABLE {} IS '{}'", copy_called(name), mark));
}

}  // namespace

catalog::Entry view_entry(const std::string& name, const std::string& location) {
  if (const auto server = catalog::Server::at(location)) return server->view_entry(name);
  if (!DuckDbFile::is_named_like_one(location))
    throw catalog::Conflict("only a database can hold views");
  return DuckDbFile::entry_for("main", name, true);
}

std::vector<std::string> create_view(const Joined& object,
                                     std::span<const catalog::ObjectColumn> fields,
                                     const ViewRequest& request, catalog::Engine& engine,
                                     const std::stop_token& stop) {
  const auto& [name, location, identity, is_ours] = request;
  if (const auto server = catalog::Server::at(location, identity)) {
    const auto home = catalog::server_of(object.tables);
    if (!home || home->instance() != server->instance())
      throw catalog::Conflict(
          "a view there can use only tables of that database, without column overrides; for "
          "others, choose a DuckDB file as the target");
    server->create_view(server->view_entry(name), object.plan_in_database(fields), is_ours,
                        identity, stop);
    return {};
  }

  const Script script = view_script(object, fields, {.view = name, .database = location});
  std::vector<std::string> allowed = script.files;
  std::vector<std::shared_ptr<const std::filesystem::path>> staged;
  for (const Companion& companion : script.companions) {
    allowed.push_back(*staged.emplace_back(engine.stage(object.tables.at(companion.member), stop)));
  }

  DuckDb database({.file = location,
                   .writable = true,
                   .allowed_files = allowed,
                   .limits = engine.limits(),
                   .stop = stop});
  database.run("BEGIN");
  drop_earlier_view(database, name);
  for (std::size_t index = 0; index < staged.size(); ++index)
    copy_in(database, script.companions[index].path, *staged[index]);
  database.run(script.sql);
  database.run(std::format("COMMENT ON VIEW {} IS '{}'", view_entry(name, location).locator, mark));
  database.run("COMMIT");
  return script.files;
}

}  // namespace dovetail::joins
