#include "daemon/json/documents.h"

#include "catalog/model/description.h"
#include "catalog/values/utf8.h"
#include "daemon/json/overrides.h"
#include "daemon/json/profile.h"

namespace dovetail::daemon {
namespace {

void write_resource(JsonWriter& json, const catalog::Resource& resource) {
  write_reference(json, resource);
  json.member("kind", resource.kind);
  json.member("format", resource.format);
  json.member("status", resource.status);
  if (resource.error) json.member("error", resource.error);
  json.member("sensitivity", resource.sensitivity);
  json.member("description", description_of(resource));
  if (!resource.published_as.empty()) json.member("published_as", resource.published_as);
  if (!resource.owner.empty()) json.member("owner", resource.owner);
  if (resource.standing != catalog::Standing::none) json.member("standing", resource.standing);
  if (!resource.source_comment.empty()) json.member("source_comment", resource.source_comment);
  if (resource.files > 0) json.member("files", resource.files);
  if (resource.is_snapshots) json.member("snapshots", true);
}

void write_tags(JsonWriter& json, const std::vector<catalog::TagLabel>& tags) {
  json.key("tags").objects(tags, [&](const catalog::TagLabel& tag) {
    json.member("name", tag.name);
    json.member("sensitivity", tag.sensitivity);
    json.member("state", tag.state);
  });
}

void write_column(JsonWriter& json, const catalog::Column& column) {
  json.object([&] {
    json.member("name", column.name);
    json.member("type", column.type);
    if (!description_of(column).empty()) json.member("description", description_of(column));
    if (!column.source_comment.empty()) json.member("source_comment", column.source_comment);
    write_tags(json, column.tags);
  });
}

void write_setup(JsonWriter& json, const catalog::Source& source) {
  json.member("path", catalog::valid_utf8(source.location));
  json.key("include").array(source.options.include);
  json.key("exclude").array(source.options.exclude);
  json.key("separate").array(source.options.separate);
  json.key("together").array(source.options.together);
  json.key("snapshots").array(source.options.snapshots);
  json.key("additive").array(source.options.additive);
  if (!source.options.schema.empty()) json.member("schema", source.options.schema);
  write(json.key("overrides"), source.options.overrides);
}

void write_report(JsonWriter& json, const catalog::JobReport& report) {
  json.key("progress").object([&] {
    json.member("stage", report.stage);
    json.member("resources_total", report.resources_total);
    json.member("resources_done", report.resources_done);
    json.member("resources_failed", report.resources_failed);
    json.member("bytes_total", report.bytes_total);
    json.member("bytes_done", report.bytes_done);
    json.member("rows_read", report.rows_read);
  });
  json.key("log").array(report.log);
}

}  // namespace

void write(JsonWriter& json, const catalog::SourceView& view) {
  json.object([&] {
    json.member("name", view.source.name);
    json.member("writable", view.source.writable);
    json.member("complete", view.source.complete);
    if (view.source.error) json.member("error", view.source.error);
    write_skipped(json, view.skipped);
    if (view.shows_setup) write_setup(json, view.source);
  });
}

void write_skipped(JsonWriter& json, std::span<const catalog::Skipped> skipped) {
  json.key("skipped").objects(skipped, [&](const catalog::Skipped& each) {
    json.member("path", each.locator);
    json.member("reason", each.reason);
  });
}

void write(JsonWriter& json, const catalog::ListedResource& listed, const catalog::Gate& gate) {
  json.object([&] {
    write_resource(json, listed);
    const auto* facts = gate.peek(listed.facts);
    if (facts == nullptr) return;
    json.member("bytes", facts->bytes);
    json.member("rows", facts->rows);
    if (!facts->matching_columns.empty())
      json.key("matching_columns").array(facts->matching_columns);
  });
}

void write_members(JsonWriter& json, const catalog::ResourceView& view) {
  write_resource(json, view.resource);
  json.member("access", view.level);
  if (!view.declared_keys.empty())
    json.key("declared_keys").array(view.declared_keys, [&](const auto& key) { json.array(key); });
  if (!view.tags.empty()) write_tags(json, view.tags);
  json.key("columns").array(view.columns, [&](const auto& column) { write_column(json, column); });
  json.key("lineage").objects(view.lineage,
                              [&](const auto& member) { write_reference(json, member); });
}

void write_reference(JsonWriter& json, const catalog::Resource& resource) {
  json.member("id", id_text(resource.id));
  json.member("source", resource.source);
  json.member("name", resource.name);
}

void write(JsonWriter& json, const catalog::ResourceView& view) {
  json.object([&] { write_members(json, view); });
}

void write(JsonWriter& json, const catalog::Job& job) {
  json.object([&] {
    json.member("id", id_text(job.id));
    json.member("type", job.task.type);
    json.member("source", job.task.source);
    if (job.task.resource) json.member("resource", id_text(*job.task.resource));
    json.member("incremental", job.task.incremental);
    if (job.task.type == catalog::JobType::refresh_join) json.member("join", job.task.details.join);
    if (job.task.type == catalog::JobType::generate_view)
      json.member("name", job.task.details.view);
    if (job.result) json.member("result", id_text(*job.result));
    json.member("status", job.status);
    if (job.error) json.member("error", job.error);
    json.member("created_at", job.created_at);
    json.member("started_at", job.started_at);
    json.member("finished_at", job.finished_at);
    json.member("retries", job.attempts);
    if (job.report) write_report(json, *job.report);
  });
}

void write(JsonWriter& json, const catalog::ProfileView& view, const catalog::Gate& gate) {
  const auto& tagged = gate.reveal(view.profile);
  json.object([&] {
    write_resource(json, view.resource);
    if (tagged) {
      write_profile_members(json, *tagged);
    } else {
      json.member("columns", JsonWriter::Raw{"[]"});
    }
  });
}

void write_members(JsonWriter& json, const catalog::ColumnTag& tag) {
  json.member("name", tag.name);
  json.member("sensitivity", tag.sensitivity);
  json.member("confidence", tag.confidence);
  json.member("state", tag.state);
  if (!tag.reason.empty()) json.member("reason", tag.reason);
}

void write(JsonWriter& json, const catalog::Suggestion& suggestion, const catalog::Gate& gate) {
  json.object([&] {
    const auto* tag = std::get_if<catalog::SuggestedTag>(&suggestion.subject);
    if (tag == nullptr)
      return write(json.key("join"), std::get<catalog::JoinView>(suggestion.subject), gate);
    json.key("tag").object([&] {
      json.key("resource").object([&] { write_reference(json, tag->resource); });
      json.member("column", tag->column);
      write_members(json, gate.reveal(tag->tag));
    });
  });
}

void write_cell(JsonWriter& json, catalog::ColumnType type, std::optional<std::string_view> value) {
  const bool is_number = value && is_numeric(type) && !value->empty() &&
                         value->find_first_not_of("0123456789+-.eE") == std::string::npos;
  if (is_number) {
    json.value(JsonWriter::Raw{*value});
  } else if (value && type == catalog::ColumnType::boolean) {
    json.value(*value == "true");
  } else {
    json.value(value);
  }
}

}  // namespace dovetail::daemon
