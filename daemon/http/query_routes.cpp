#include <chrono>
#include <format>
#include <ranges>
#include "catalog/query/stage.h"
#include "daemon/http/asking.h"
#include "daemon/http/download.h"
#include "daemon/http/routes.h"
#include "daemon/jobs/workshop.h"
#include "daemon/json/documents.h"
#include "daemon/json/shapes.h"
#include "joins/export/csv.h"
#include "joins/export/workbook.h"

namespace dovetail::daemon {
namespace {

namespace fs = std::filesystem;
using catalog::SavedFilter;

constexpr std::uint64_t usual_limit = 5000;
constexpr std::uint64_t most_cells = 5'000'000;

BOOST_DEFINE_FIXED_ENUM_CLASS(Format, std::uint8_t, csv, tsv, psv, xlsx, parquet)

Response answer(const Call& call, access::ResourceId id) {
  Asking asking(
      call, id,
      query_from(Body(call.request.body.empty() ? "{}" : call.request.body), usual_limit));
  joins::Inquiry& inquiry = asking.inquiry;
  const catalog::ValueRows rows = inquiry.rows(most_cells);
  const auto [matching, total] = inquiry.count_rows();
  std::vector<std::string> warnings = inquiry.warnings();
  warnings.append_range(asking.datasets.warnings);
  return respond_object([&](JsonWriter& json) {
    json.key("columns").array(inquiry.names());
    json.key("types").array(inquiry.types() | std::views::transform(&catalog::SqlType::type));
    json.key("rows").array(rows, [&](const catalog::ValueRow& row) {
      json.array(std::views::zip(row, inquiry.columns()), [&](const auto& cell) {
        write_cell(json, std::get<1>(cell).type.type, std::get<0>(cell));
      });
    });
    json.member("matching_rows", matching);
    json.member("total_rows", total);
    json.member("read_at", std::format("{:%FT%TZ}", std::chrono::sys_seconds(
                                                        std::chrono::seconds(inquiry.read_at()))));
    json.member("time_zone", std::string_view("UTC"));
    json.member("engine", inquiry.dialect());
    if (!asking.recipe.names_hidden_inputs) json.member("sql", inquiry.sql());
    json.key("warnings").array(warnings);
  });
}

Response query(const Call& call) { return answer(call, call.resource()); }
Response query_published(const Call& call) {
  return answer(call, call.gate.shapes().published(call.id));
}

// These formats are whole only at their end, so they go through a file.
std::function<void(const Sink&)> through_file(const Call& call, joins::Inquiry& inquiry,
                                              Format format, const std::shared_ptr<void>& seat) {
  static std::atomic<std::uint64_t> count = 0;
  const fs::path path = fs::path(call.services.workshop.engine.limits().spill_folder) /
                        std::format("export-{}", ++count);
  const std::shared_ptr<void> remove_file(nullptr, [path](void*) { std::remove(path.c_str()); });
  const std::function<std::unique_ptr<catalog::Reader>()> open = [&] { return inquiry.reader(); };
  if (format == Format::xlsx) {
    joins::write_workbook(*open(), inquiry.types(), path);
  } else {
    catalog::write_parquet({&open, 1}, inquiry.names(), inquiry.types(), path, call.services.stop);
  }
  return [seat, remove_file, path](const Sink& sink) { send_file(path, sink); };
}

Response download(const Call& call) {
  constexpr std::array content_types{
      "text/csv; charset=utf-8", "text/tab-separated-values; charset=utf-8",
      "text/plain; charset=utf-8",
      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
      "application/vnd.apache.parquet"};
  const Format format = call.choice<Format>("format").value_or(Format::csv);
  const auto seat = take_seat(call.services);
  Asking asking(call, call.resource(), query_from(Body(call.parameter("query").value_or("{}"))));
  Response response = attachment(content_types.at(std::to_underlying(format)),
                                 std::format("rows.{}", catalog::name_of(format)));
  if (format >= Format::xlsx) {
    response.stream = through_file(call, asking.inquiry, format, seat);
    return response;
  }
  response.stream = [seat, format,
                     rows = std::shared_ptr(asking.inquiry.reader())](const Sink& sink) {
    joins::write_rows_csv(*rows, sink, std::string_view(",\t|").at(std::to_underlying(format)));
  };
  return response;
}

SavedFilter::Id filter_id(const Call& call) { return id_from<SavedFilter::Id>(call.id, "filter"); }

SavedFilter saved(const Call& call, SavedFilter filter) {
  const Body body(call.request.body);
  body.allow_only({"name", "public", "query"});
  filter.name = friendly_name(body.text("name", filter.name));
  filter.is_public = body.flag("public", filter.is_public);
  if (body.has("query")) {
    filter.query = query_from(body.object("query"));
    const auto recipe = call.gate.shapes().recipe({&filter.resource, 1});
    compile(filter.query, joins::Datasets(call.gate.reveal(recipe)).of(filter.resource));
  }
  return call.gate.shapes().save(filter);
}

Response list_filters(const Call& call) {
  return respond_with(call.gate.shapes().filters(call.resource()));
}
Response add_filter(const Call& call) {
  return respond_created(saved(call, {.resource = call.resource()}));
}
Response change_filter(const Call& call) {
  return respond_with(saved(call, call.gate.shapes().filter(filter_id(call))));
}

Response remove_filter(const Call& call) {
  call.gate.shapes().remove(filter_id(call));
  return {.status = Status::no_content};
}

}  // namespace

std::vector<Route> query_routes() {
  constexpr std::string_view example =
      R"json({"filter": "COLUMN > 5", "order_by": ["COLUMN desc"], "limit": 20})json";
  return {
      {"POST",
       "/resources/{id}/query",
       "Filters, summarizes and sorts a resource's rows",
       query,
       {.body = example, .reads_rows = true, .answer = "Answer"}},
      {"POST",
       "/published/{id}/query",
       "The same by a published name",
       query_published,
       {.body = example, .reads_rows = true, .answer = "Answer"}},
      {"GET",
       "/resources/{id}/rows",
       "Downloads the result of a query",
       download,
       {.query = "format=tsv&query={}", .reads_rows = true}},
      {"GET",
       "/resources/{id}/filters",
       "Lists the saved filters that are public or one's own",
       list_filters,
       {.answer = "SavedFilter[]"}},
      {"POST",
       "/resources/{id}/filters",
       "Saves a query as a filter",
       add_filter,
       {.body = R"({"name": "NAME", "public": true, "query": {"filter": "COLUMN > 5"}})",
        .answer = "SavedFilter"}},
      {"PATCH",
       "/filters/{id}",
       "Renames or changes a saved filter",
       change_filter,
       {.body = R"({"name": "NAME"})", .answer = "SavedFilter"}},
      {"DELETE", "/filters/{id}", "Deletes a saved filter", remove_filter},
  };
}

}  // namespace dovetail::daemon
