#include "daemon/mcp/tools.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include "catalog/gate/refusals.h"
#include "catalog/query/engine.h"
#include "catalog/query/sql.h"
#include "catalog/sources/databases/server.h"
#include "catalog/values/utf8.h"
#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "daemon/json/documents.h"
#include "joins/export/fields.h"
#include "joins/export/script.h"
#include "joins/objects/proposer.h"

namespace dovetail::daemon {
namespace {

namespace json = boost::json;
using access::ResourceId;
using catalog::Gate;

constexpr std::size_t most_listed = 50;

void search(const Body& arguments, const Gate& gate, JsonWriter& out) {
  arguments.allow_only({"query"});
  if (arguments.text("query").size() > 256) throw Refusal("query holds at most 256 bytes");
  const auto page = gate.resources({.text = arguments.text("query")}, {.limit = most_listed});
  out.key("resources").array(page.items, [&](const auto& each) { write(out, each, gate); });
  out.member("more", page.more);
}

void write_counts(JsonWriter& out, const catalog::Profile& profile) {
  out.member("rows", profile.rows);
  out.key("counts").objects(profile.columns, [&](const catalog::ColumnProfile& column) {
    out.member("column", column.name);
    out.member("nulls", column.nulls);
    out.member("distinct", column.distinct.value);
    out.member("exact", column.distinct.exact());
  });
}

void describe(const Body& arguments, const Gate& gate, JsonWriter& out) {
  arguments.allow_only({"resource"});
  const ResourceId id = gate.resolve(arguments.text("resource"));
  const catalog::ResourceView view = gate.resource(id);
  write_members(out, view);
  const catalog::ProfileView profile = gate.profile(id);
  if (const auto* tagged = gate.peek(profile.profile); tagged != nullptr && *tagged)
    write_counts(out, (*tagged)->profile);
  const auto write_join = [&](const auto& join) { write(out, join, gate); };
  if (view.resource.kind == catalog::ResourceKind::data_object)
    return out.key("joins").array(gate.objects().show(id).joins, write_join);
  const auto page = gate.joins(id, {.limit = most_listed});
  out.key("joins").array(page.items, write_join);
  out.member("more_joins", page.more);
}

void find_join_path(const Body& arguments, const Gate& gate, JsonWriter& out) {
  arguments.allow_only({"from", "to"});
  const ResourceId from = gate.resolve(arguments.text("from"));
  out.key("paths").array(
      joins::Proposer(gate).paths(from, gate.resolve(arguments.text("to"))),
      [&](const catalog::JoinGraph& graph) {
        out.objects(graph.joins, [&](const catalog::MemberJoin& join) {
          for (const auto& [name, side] : {std::pair("from", &join.from), {"to", &join.to}}) {
            out.key(name).object([&] {
              write_reference(out, gate.resource(graph.member(side->alias).resource).resource);
              out.key("columns").array(side->columns);
            });
          }
          out.member("type", join.type);
        });
      });
}

catalog::ObjectDefinition definition_for(const std::vector<std::string>& references,
                                         const Gate& gate) {
  if (references.empty() || references.size() > most_listed)
    throw Refusal("resources must name 1 to 50");
  std::vector<ResourceId> wanted;
  wanted.reserve(references.size());
  for (const std::string& reference : references) wanted.push_back(gate.resolve(reference));
  const catalog::Resource first = gate.resource(wanted.front()).resource;
  if (wanted.size() > 1) return {joins::Proposer(gate).connect(wanted)};
  if (first.kind == catalog::ResourceKind::data_object)
    return gate.objects().show(first.id).object.definition;
  throw Refusal("resources must name one data object, or several tables");
}

// The script is left out where the engine could not read a member as it lies.
std::optional<std::string> script_if_any(const joins::Joined& object,
                                         std::span<const catalog::ObjectColumn> fields,
                                         catalog::SqlDialect dialect) try {
  return joins::view_script(object, fields, {"joined", dialect}).sql;
} catch (const catalog::Conflict&) {
  return std::nullopt;
}

void write_sql(const Body& arguments, const Gate& gate, JsonWriter& out) {
  arguments.allow_only({"resources", "dialect"});
  const catalog::ObjectDefinition definition = definition_for(arguments.texts("resources"), gate);
  const auto guarded = gate.objects().members(definition.graph);
  const joins::Joined object{definition.graph, gate.reveal(guarded)};
  const auto fields = columns_of(
      joins::view_fields(definition, [&](ResourceId id) { return gate.resource(id).columns; }));
  const bool is_in_database = catalog::server_of(object.tables) != nullptr;
  const auto dialect = choice_from<catalog::SqlDialect>(
      arguments.text("dialect", std::string(catalog::name_of(dialect_for(object.tables)))),
      "dialect");
  const auto by_name = [&](ResourceId id) {
    const std::string& name = object.tables.at(id).entry.name;
    const auto is_called_so = [&](const auto& each) { return each.second.entry.name == name; };
    return std::ranges::count_if(object.tables, is_called_so) > 1
               ? catalog::TableName{gate.resource(id).resource.source, name}
               : catalog::TableName{name};
  };
  out.member("dialect", dialect);
  out.member("sql",
             to_sql(is_in_database ? object.plan_in_database(fields) : object.plan(fields, by_name),
                    dialect));
  if (!is_in_database) out.member("script", script_if_any(object, fields, dialect));
}

struct Tool {
  const char* name;
  const char* description;
  const char* arguments;  // As the members of a JSON Schema.
  void (*run)(const Body& arguments, const Gate& gate, JsonWriter& out);
};

constexpr std::array tools{
    Tool{"search", "Finds up to 50 tables by words in their names, columns, descriptions and tags.",
         R"("required": ["query"], "properties": {"query": {"type": "string"}})", search},
    Tool{
        "describe",
        "Gives a table's columns, types, tags, descriptions, counts and joins. It gives no cell "
        "values.",
        R"("required": ["resource"], "properties": {"resource": {"type": "string", "description": "An id or a name"}})",
        describe},
    Tool{"find_join_path", "Lists the chains of joins from one table to another, the best first.",
         R"("required": ["from", "to"], "properties": {
           "from": {"type": "string", "description": "An id or a name"},
           "to": {"type": "string", "description": "An id or a name"}})",
         find_join_path},
    Tool{"write_sql",
         "Writes the SELECT that joins some tables, the first as its base, or that of one data "
         "object. For files, `script` also reads them.",
         R"("required": ["resources"], "properties": {
           "resources": {"type": "array", "items": {"type": "string"}, "description": "Ids or names"},
           "dialect": {"type": "string", "enum": ["duckdb", "hive", "trino", "postgresql", "mysql", "sqlite"]}})",
         write_sql},
};

json::object result_of(const std::string& text, bool is_error) {
  json::array content;
  content.push_back({{"type", "text"}, {"text", catalog::valid_utf8(text)}});
  return {{"content", std::move(content)}, {"isError", is_error}};
}

}  // namespace

json::array list_tools() {
  json::array all;
  for (const Tool& tool : tools) {
    all.push_back({{"name", tool.name},
                   {"description", tool.description},
                   {"inputSchema", json::parse(std::format(
                                       R"({{"type": "object", "additionalProperties": false, {}}})",
                                       tool.arguments))},
                   {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}});
  }
  return all;
}

std::optional<json::object> call_tool(std::string_view name, const json::value& arguments,
                                      const Gate& gate) try {
  const auto* tool = std::ranges::find(tools, name, &Tool::name);
  if (tool == tools.end()) return std::nullopt;
  JsonWriter out;
  out.object([&] { tool->run(Body(json::serialize(arguments)), gate, out); });
  const std::string text = out.take();
  json::object result = result_of(text, false);
  result["structuredContent"] = json::parse(text);
  return result;
} catch (const access::AccessDenied& error) {
  gate.record(catalog::AuditKind::denial, "");
  return result_of(error.what(), true);
} catch (const Refusal& error) {
  return result_of(error.what(), true);
} catch (const catalog::NotFound& error) {
  return result_of(error.what(), true);
} catch (const catalog::Invalid& error) {
  return result_of(error.what(), true);
} catch (const catalog::Conflict& error) {
  return result_of(error.what(), true);
}

}  // namespace dovetail::daemon
