#include "joins/export/script.h"

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <format>
#include <map>
#include <set>
#include "catalog/model/failure.h"
#include "catalog/query/engine.h"
#include "catalog/query/stage.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/duckdb_file.h"
#include "joins/export/targets/target.h"
#include "joins/objects/naming.h"

namespace dovetail::joins {
namespace {

using access::ResourceId;
using catalog::ColumnProfile;
using catalog::Conflict;
using catalog::DuckDbFile;
using catalog::SqlDialect;
using catalog::Table;

class ScriptWriter {
 public:
  ScriptWriter(const Joined& object, std::span<const catalog::ObjectColumn> fields,
               const ScriptOptions& options)
      : object_(object), fields_(fields), options_(options), target_(Target::of(options.dialect)) {}

  Script write() && {
    for (const catalog::Member& member : object_.graph.members) {
      if (!tables_.contains(member.resource)) declare(member);
    }
    check_case_folding();
    const std::string view =
        target_.plain_names ? boost::replace_all_copy(options_.view, "-", "_") : options_.view;
    const catalog::Plan plan = object_.plan(fields_, [&](ResourceId id) { return tables_.at(id); });
    script_.sql =
        std::format("-- The view {} for {}.\n{}{}\nCREATE VIEW {} AS\n{}{};\n{}", view,
                    target_.title, target_.opening, statements_, quote_name(view, options_.dialect),
                    selects_.empty() ? "" : "WITH " + selects_ + '\n',
                    to_sql(plan, options_.dialect), target_.closing);
    return std::move(script_);
  }

 private:
  void declare(const catalog::Member& member) {
    const Table& table = object_.tables.at(member.resource);
    table.check_unchanged();
    const MemberFile file{target_, table.tagged.profile, used_columns(member.resource),
                          names_.claim_like(plain_name(options_.view + '_' + member.alias))};
    try {
      add(member, file, in_place(table, file));
    } catch (const Unreadable& unreadable) {
      declare_companion(member, file, unreadable.reason);
    }
  }

  Declaration in_place(const Table& table, MemberFile file) {
    if (!table.entry.details.overrides.columns.empty())
      throw Unreadable("people have overridden its columns");
    if (table.entry.format == DuckDbFile::format) return in_database(table, file);
    if (!table.entry.details.path.empty()) throw Unreadable("it is in another database");
    if (!table.entry.parts.empty()) throw Unreadable("it is a collection of files");
    const bool is_csv = table.entry.format == "csv";
    if (is_csv) check_csv(file);
    if (!is_csv && target_.declare_parquet == nullptr) throw Unreadable("it is not delimited text");
    if (!is_csv && table.entry.format != "parquet")
      throw Unreadable("it is neither delimited text nor Parquet");
    if (!is_csv && !catalog::plain_parquet_file(table))
      throw Unreadable("it has types, names or encodings that engines read differently");
    file.path = catalog::connect(table.location)->file(table.entry.locator).value();
    Declaration declaration = (is_csv ? target_.declare_csv : target_.declare_parquet)(file);
    script_.files.push_back(file.path);
    return declaration;
  }

  Declaration in_database(const Table& table, const MemberFile& file) {
    const bool is_here = table.location == options_.database;
    if (!is_here && (options_.dialect != SqlDialect::duckdb || !options_.database.empty()))
      throw Unreadable("it is in another database");
    const auto value = [&](const ColumnProfile& column) {
      const bool as_text = is_textual(column.type) && column.type != catalog::ColumnType::binary;
      return as_text ? "CAST(" + file.quoted(column.name) + " AS VARCHAR)"
                     : file.quoted(column.name);
    };
    script_.files.append_range(table.view_files);
    if (is_here) return {.select = file.select(value) + "FROM " + table.entry.locator};
    // Under DuckDB's own name for it, so that the script also runs inside that database.
    const std::string stem = std::filesystem::path(table.location).filename();
    const std::string database = file.quoted(stem.substr(0, stem.find('.')));
    if (attached_.try_emplace(database, table.location).first->second != table.location)
      throw Unreadable("its database has the name of another member's");
    return {std::format("ATTACH IF NOT EXISTS {} AS {} (READ_ONLY);\n",
                        file.literal(table.location), database),
            file.select(value) + "FROM " + database + '.' + table.entry.locator};
  }

  void declare_companion(const catalog::Member& member, MemberFile file,
                         const std::string& reason) {
    if (!options_.database.empty()) {
      const std::string copy = options_.view + '.' + member.alias;
      script_.companions.push_back({member.resource, copy, reason});
      const auto value = [&](const ColumnProfile& column) { return file.widened(column); };
      return add(member, file,
                 {.select = std::format("{}FROM {}.{}", file.select(value),
                                        DuckDbFile::copies_schema, file.quoted(copy))});
    }
    const std::string cause =
        std::format("{} would not get the rows of {} from its file, since {}", target_.title,
                    object_.tables.at(member.resource).entry.name, reason);
    if (target_.declare_parquet == nullptr)
      throw Conflict(cause + "; export the rows as CSV instead");
    if (options_.parquet_folder.empty())
      throw Conflict(cause + "; name a parquet_folder, to have it exported there");
    script_.companions.push_back({member.resource, file.name + ".parquet", reason});
    file.path = std::filesystem::path(options_.parquet_folder) / script_.companions.back().path;
    try {
      add(member, file, target_.declare_parquet(file));
    } catch (const Unreadable& unreadable) {
      throw Conflict(cause + "; nor from Parquet, since " + unreadable.reason);
    }
  }

  void add(const catalog::Member& member, const MemberFile& file, const Declaration& declaration) {
    if (!declaration.statements.empty()) statements_ += '\n' + declaration.statements;
    tables_[member.resource] = {file.name};
    if (declaration.select.empty()) return;
    const std::string name = names_.claim_like(file.name + "_rows");
    tables_[member.resource] = {name};
    selects_ +=
        std::format("{}{} AS (\n{}\n)", selects_.empty() ? "" : ", ", name, declaration.select);
  }

  [[nodiscard]] std::vector<const ColumnProfile*> used_columns(ResourceId id) const {
    std::set<const ColumnProfile*> used;
    const auto use = [&](const std::string& alias, const std::string& column) {
      if (object_.graph.member(alias).resource == id)
        used.insert(&object_.table(alias).column(column));
    };
    for (const catalog::ObjectColumn& field : fields_) use(field.alias, field.column);
    for (const catalog::MemberJoin& join : object_.graph.joins) {
      for (const std::string& column : join.from.columns) use(join.from.alias, column);
      for (const std::string& column : join.to.columns) use(join.to.alias, column);
    }
    return {used.begin(), used.end()};
  }

  void check_case_folding() const {
    if (options_.dialect != SqlDialect::sqlite) return;
    const auto beyond_ascii = [&](const catalog::MemberKey& key) {
      return object_.table(key.alias).tagged.profile.reading.quirks.has(catalog::Quirk::non_ascii);
    };
    for (const catalog::MemberJoin& join : object_.graph.joins) {
      if (!join.matching.fold_case || !beyond_ascii(join.from) || !beyond_ascii(join.to)) continue;
      throw Conflict("SQLite folds the case of A to Z alone, and " + label_of(join) +
                     " may meet other letters");
    }
  }

  const Joined& object_;
  std::span<const catalog::ObjectColumn> fields_;
  const ScriptOptions& options_;
  const Target& target_;
  UniqueNames names_;
  std::map<ResourceId, catalog::TableName> tables_;
  std::map<std::string, std::string> attached_;  // From a database's name to its file.
  std::string statements_;
  std::string selects_;
  Script script_;
};

}  // namespace

Script view_script(const Joined& object, std::span<const catalog::ObjectColumn> fields,
                   const ScriptOptions& options) {
  if (const auto home = catalog::server_of(object.tables);
      home && home->dialect() == options.dialect) {
    return {std::format(
        "-- The view {}, for the database that holds its tables.\n\nCREATE VIEW {} AS\n{};\n",
        options.view, quote_name(options.view, options.dialect),
        to_sql(object.plan_in_database(fields), options.dialect))};
  }
  return ScriptWriter(object, fields, options).write();
}

}  // namespace dovetail::joins
