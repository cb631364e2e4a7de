#include <algorithm>
#include <boost/describe/enum.hpp>
#include <filesystem>
#include <format>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/model/mask.h"
#include "daemon/http/asking.h"
#include "daemon/http/call.h"
#include "daemon/http/download.h"
#include "daemon/http/routes.h"
#include "daemon/jobs/workshop.h"
#include "daemon/json/objects.h"
#include "joins/export/csv.h"
#include "joins/export/fields.h"
#include "joins/export/script.h"

namespace dovetail::daemon {
namespace {

using catalog::ObjectInputs;
using joins::ViewField;

BOOST_DEFINE_FIXED_ENUM_CLASS(Content, std::uint8_t, rows, profile)

void keep_copies(const Call& call, const catalog::Tables& tables, joins::Script& script,
                 const std::filesystem::path& folder) {
  for (const joins::Companion& companion : std::exchange(script.companions, {})) {
    const auto staged =
        call.services.workshop.engine.stage(tables.at(companion.member), call.services.stop);
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    std::filesystem::create_directories(folder);
    std::filesystem::remove(folder / companion.path);
    std::filesystem::create_hard_link(*staged, folder / companion.path);
    script.sql.insert(
        0, std::format(
               "-- {} is a copy of a member as it is now. Ask for the script again to renew it.\n",
               companion.path));
  }
}

joins::Script script_for(const Call& call) {
  const ObjectInputs inputs = call.gate.objects().inputs(call.resource());
  const catalog::DataObject& object = inputs.view.object;
  std::filesystem::path folder = call.parameter("parquet_folder").value_or("");
  if (!folder.empty() && !folder.is_absolute())
    throw Refusal("parquet_folder must be an absolute path");
  const auto dialect =
      call.choice<catalog::SqlDialect>("dialect").value_or(catalog::SqlDialect::duckdb);
  const catalog::Tables& tables = call.gate.reveal(inputs.tables);
  // A script for DuckDB runs on this machine, and so can read copies that the daemon keeps.
  const bool keeps_copies = folder.empty() && dialect == catalog::SqlDialect::duckdb;
  if (keeps_copies) folder = call.services.workshop.scratch.copies_folder(call.resource());
  joins::Script script = joins::view_script({object.definition.graph, tables},
                                            columns_of(joins::view_fields(inputs.view)),
                                            {object.name, dialect, folder});
  if (keeps_copies) keep_copies(call, tables, script, folder);
  return script;
}

Response sql(const Call& call) {
  return {.content_type = "text/plain; charset=utf-8", .body = script_for(call).sql};
}

Response script(const Call& call) { return respond_with(script_for(call)); }

Response parquet(const Call& call) {
  const auto table = call.gate.objects().table(call.resource());
  const auto seat = take_seat(call.services);
  Response response =
      attachment("application/vnd.apache.parquet", std::string(call.id) + ".parquet");
  response.stream = [seat, file = call.services.workshop.engine.stage(
                               call.gate.reveal(table), call.services.stop)](const Sink& sink) {
    send_file(*file, sink);
  };
  return response;
}

Response job_file(const Call& call) {
  const catalog::Job job = call.gate.job(id_from<catalog::JobId>(call.id, "job"));
  const std::filesystem::path file = call.services.workshop.scratch.export_file(job.id);
  if (job.status != catalog::JobStatus::success || !std::filesystem::exists(file))
    throw catalog::Conflict("only an export that has succeeded has a file");
  Response response =
      attachment("text/csv; charset=utf-8",
                 call.gate.resource(job.task.resource.value()).resource.name + ".csv");
  response.stream = [file](const Sink& sink) { send_file(file, sink); };
  return response;
}

std::function<void(const Sink&)> stream_rows(const Call& call, const ObjectInputs& inputs,
                                             std::span<const ViewField> fields) {
  const auto seat = take_seat(call.services);
  const joins::Joined object{inputs.view.object.definition.graph, call.gate.reveal(inputs.tables)};
  const catalog::Plan plan = object.plan(columns_of(fields), catalog::Session::name_of);
  const std::shared_ptr<catalog::Reader> rows =
      call.services.workshop.engine.open(object.tables, call.services.stop).query(plan);
  return [seat, rows](const Sink& sink) { joins::write_rows_csv(*rows, sink); };
}

std::function<void(const Sink&)> stream_profile(const Call& call,
                                                std::span<const ViewField> fields) {
  const catalog::ProfileView view = call.gate.profile(call.resource());
  return [tagged = call.gate.reveal(view.profile).value(),
          fields = std::vector(fields.begin(), fields.end())](const Sink& sink) {
    joins::write_profile_csv(tagged, fields, sink);
  };
}

Response export_csv(const Call& call) {
  const ObjectInputs inputs = call.gate.objects().inputs(call.resource());
  const std::string name(call.parameter("name").value_or(inputs.view.object.name));
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view(" -_.()").contains(static_cast<char>(c));
  };
  if (name.size() > 200 || !std::ranges::all_of(name, is_plain))
    throw Refusal("a report's name has up to 200 of A to Z, digits, spaces and -_.()");
  const std::vector<ViewField> fields = joins::view_fields(inputs.view, call.parameters("field"));
  Response response = attachment("text/csv; charset=utf-8", name + ".csv");
  response.stream = call.choice<Content>("content") == Content::profile
                        ? stream_profile(call, fields)
                        : stream_rows(call, inputs, fields);
  return response;
}

catalog::ValueRows sample_rows(const Call& call, catalog::ResourceKind kind) {
  catalog::Engine& engine = call.services.workshop.engine;
  if (kind == catalog::ResourceKind::derived || kind == catalog::ResourceKind::data_object)
    return Asking(call, call.resource(), {.limit = call.limit()}).inquiry.rows(UINT64_MAX);
  const auto guarded = call.gate.objects().table(call.resource());
  const catalog::Table& table = call.gate.reveal(guarded);
  table.check_unchanged();
  return first_rows(*table.open(*table.connector(), engine.limits(), call.services.stop),
                    call.limit());
}

Response sample(const Call& call) {
  const catalog::ProfileView view = call.gate.profile(call.resource());
  const auto& tagged = call.gate.reveal(view.profile);
  const auto seat = take_seat(call.services);
  const catalog::ValueRows rows = sample_rows(call, view.resource.kind);
  if (!tagged) throw catalog::Conflict("it has no profile yet");
  const auto& columns = tagged->profile.columns;
  return respond_object([&](JsonWriter& json) {
    json.key("columns").array(columns | std::views::transform(&catalog::ColumnProfile::name));
    json.key("rows").array(rows, [&](auto row) {
      for (auto [cell, column] : std::views::zip(row, columns)) {
        if (cell && column.masked) catalog::hide(*cell);
      }
      json.array(row);
    });
  });
}

}  // namespace

std::vector<Route> export_routes() {
  return {
      {"GET",
       "/jobs/{id}/file",
       "Downloads what an export job wrote",
       job_file,
       {.reads_rows = true}},
      {"GET",
       "/resources/{id}/sample",
       "Shows the first rows, as text and masked like the profile",
       sample,
       {.query = "limit=20", .reads_rows = true, .answer = "Rows"}},
      {"GET",
       "/resources/{id}/sql",
       "Writes a script that creates a data object's view",
       sql,
       {.query = "dialect=hive&parquet_folder=/exports"}},
      {"GET",
       "/resources/{id}/script",
       "The same, with the Parquet files that it expects",
       script,
       {.query = "dialect=hive&parquet_folder=/exports"}},
      {"GET",
       "/resources/{id}/parquet",
       "Downloads a table's rows as Parquet",
       parquet,
       {.reads_rows = true}},
      {"GET",
       "/resources/{id}/export",
       "Downloads a data object's rows or profile as CSV",
       export_csv,
       {.query = "content=profile&name=Report&field=COLUMN", .reads_rows = true}},
  };
}

}  // namespace dovetail::daemon
