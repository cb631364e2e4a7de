#include "catalog/sources/duckdb_file.h"

#include <re2/re2.h>
#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <format>
#include <map>
#include <mutex>
#include <ranges>
#include "catalog/query/duckdb.h"
#include "catalog/query/sql.h"
#include "catalog/sources/fingerprint.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

constexpr auto dialect = SqlDialect::duckdb;

// A view may be of any size, so it counts as large.
constexpr const char* listing_query = R"(
    SELECT * FROM (
      SELECT database_name, schema_name, table_name, false, estimated_size * column_count * 8,
             comment
      FROM duckdb_tables()
      UNION ALL
      SELECT database_name, schema_name, view_name, true, 1 << 24, comment FROM duckdb_views() WHERE NOT internal)
    WHERE database_name = current_database())";

// DuckDB gives Arrow these as their inner bytes, or loses part of them, so they are read as text.
std::string with_text_for_odd_types(std::string_view type) {
  static const RE2 odd(
      R"re(((?:"[^"]*"|'[^']*'|[^"'])*?)\b(?:U?HUGEINT|BIGNUM|BIT|VARIANT|INTERVAL|)re"
      R"re(TIME(?:_NS| WITH TIME ZONE)?|DATE|TIMESTAMP(?:_[NM]?S| WITH TIME ZONE)?)([,)\[]|$))re");
  // Neither a cast nor JSON can spell a struct whose fields have no names.
  static const RE2 unnamed_field(R"(\bSTRUCT\(\w+(?:[,()\[]| WITH ))");
  if (type.contains("UNION(") || RE2::PartialMatch(type, unnamed_field)) return "VARCHAR";
  std::string result;
  for (std::string before, after; RE2::Consume(&type, odd, &before, &after);)
    result.append(before).append("VARCHAR").append(after);
  return result += type;
}

// For the types of which only a few values are lost: SQL for whether a value is one of those.
std::optional<std::string> test_for_odd_value(const std::string& column, const std::string& type) {
  if (type.ends_with(']')) return std::nullopt;
  if (type == "DATE" || type.starts_with("TIMESTAMP")) return "NOT isfinite(" + column + ')';
  if (type == "TIME" || type == "TIME_NS") return std::format("{} = {} '24:00:00'", column, type);
  if (!type.ends_with("HUGEINT")) return std::nullopt;
  return std::format("{0} IS NOT NULL AND TRY_CAST({0} AS DECIMAL(38, 0)) IS NULL", column);
}

// The columns of a query, each in a type that keeps all its values.
std::string lossless_columns(DuckDb& database, const std::string& query) {
  struct Column {
    std::string name;
    std::string cast;
    std::optional<std::string> test;
  };
  std::vector<Column> columns;
  for (const auto& row : database.rows("DESCRIBE " + query)) {
    const std::string name = quote_name(*row[0], dialect);
    const std::string type = with_text_for_odd_types(*row[1]);
    columns.emplace_back(name,
                         type == row[1] ? name : std::format("CAST({0} AS {1}) AS {0}", name, type),
                         test_for_odd_value(name, *row[1]));
  }
  if (std::ranges::any_of(columns, [](const Column& each) { return each.test.has_value(); })) {
    const std::string tests = listed(columns, ", ", [](const Column& each) {
      return "bool_or(" + each.test.value_or("false") + ')';
    });
    const ValueRows found = database.rows(std::format("SELECT {} FROM ({})", tests, query));
    for (auto [column, is_odd] : std::views::zip(columns, found.at(0))) {
      if (column.test && is_odd != "true") column.cast = column.name;
    }
  }
  return listed(columns, ", ", [](const Column& each) { return each.cast; });
}

// Spares a look at the first rows of a view from working all of it out.
std::string remembered(const std::string& key, const std::function<std::string()>& work) {
  constexpr std::size_t most_kept = 1000;
  static std::mutex mutex;
  static std::map<std::string, std::string> kept;
  std::unique_lock lock(mutex);
  if (const auto found = kept.find(key); found != kept.end()) return found->second;
  lock.unlock();
  std::string answer = work();
  lock.lock();
  if (kept.size() >= most_kept) kept.clear();
  return kept[key] = answer;
}

}  // namespace

bool DuckDbFile::is_named_like_one(const std::string& path) {
  return boost::iends_with(path, ".duckdb") || boost::iends_with(path, ".ddb");
}

Entry DuckDbFile::entry_for(const std::string& schema, const std::string& name, bool is_view) {
  return {.locator = quote_name(schema, dialect) + '.' + quote_name(name, dialect),
          .name = schema + '.' + name,
          .format = std::string(format),
          .is_view = is_view};
}

Listing DuckDbFile::list() const {
  const std::string now = fingerprint({});
  Listing listing;
  for (const auto& row : DuckDb({.file = path_}).rows(listing_query)) {
    if (row[1] == copies_schema) continue;
    Entry& entry = listing.entries.emplace_back(entry_for(*row[1], *row[2], row[3] == "true"));
    entry.fingerprint = now;
    entry.comment = row[5].value_or("");
    entry.bytes = std::stoull(row[4].value_or("0"));
  }
  std::ranges::sort(listing.entries, {}, &Entry::name);
  return listing;
}

std::unique_ptr<Reader> DuckDbFile::open(const std::string& locator,
                                         const ReadOptions& options) const {
  DuckDb database({.file = path_,
                   .allowed_files = options.view_files,
                   .limits = options.limits,
                   .stop = options.stop});
  const std::string query = select_from(options.columns, locator, dialect);
  std::string version = std::format("{} {} {}", path_, fingerprint(locator), query);
  for (const std::string& file : options.view_files) {
    if (std::filesystem::exists(file)) version += ' ' + file_fingerprint(file);
  }
  const std::string columns =
      remembered(version, [&] { return lossless_columns(database, query); });
  return database.query(std::format("SELECT {} FROM {}", columns, locator));
}

std::string DuckDbFile::fingerprint(const std::string& /*locator*/) const {
  // Changes wait in the log until a checkpoint.
  const std::string log = path_ + ".wal";
  std::error_code ignored;
  return file_fingerprint(path_) +
         (std::filesystem::exists(log, ignored) ? file_fingerprint(log) : "");
}

bool DuckDbFile::allows(const NativeIdentity& identity, const std::string& /*locator*/) const {
  return identity.on_this_machine && identity.on_this_machine->may_read(path_);
}

}  // namespace dovetail::catalog
