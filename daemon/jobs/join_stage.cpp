#include <mutex>
#include <ranges>
#include "catalog/query/table.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/entries.h"
#include "catalog/store/column_tags.h"
#include "catalog/store/joins.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"
#include "daemon/jobs/pipeline.h"
#include "joins/inference/declared.h"
#include "joins/inference/infer.h"
#include "profiler/tags/definitions.h"

namespace dovetail::daemon {
namespace {

using catalog::Database;
using catalog::Readable;

joins::Table table_of(Database& database, const Readable& resource) {
  joins::Table table{.id = resource.id, .source = resource.source, .name = resource.entry.name};
  table.rows = visit_sketches(
      database, resource.id, [&](const catalog::ColumnProfile& column, catalog::KeySketch sketch) {
        table.columns.push_back(joins::key_column(column, std::move(sketch)));
      });
  for (const catalog::DeclaredKey& key : resource.entry.details.references) {
    table.references.emplace_back(key.columns, catalog::id_of_entry(resource.source, key.parent),
                                  key.parent_columns, key.is_generated, key.is_imported);
  }
  table.overrides = resource.entry.details.overrides;
  auto tags = find_tags(database, resource.id);
  for (joins::KeyColumn& column : table.columns) {
    for (const catalog::ColumnTag& tag : tags[column.name] | std::views::reverse) {
      const profiler::TagDefinition* definition = profiler::built_in_tag(tag.name);
      if (tag.state != catalog::ReviewState::rejected && definition != nullptr &&
          definition->identifies)
        column.identifier = tag.name;
    }
  }
  return table;
}

// A busy table of a database has changed again by the time that it is listed.
bool is_fit_for_joins(Database& database, const Readable& resource) {
  return resource.current ||
         (!resource.entry.details.path.empty() &&
          find_resource(database, resource.id).value().status == catalog::ResourceStatus::ok);
}

// All that inference starts from.
struct Inputs {
  std::vector<joins::Table> tables;
  std::map<access::ResourceId, Readable> resources;
  std::map<std::string, std::unique_ptr<catalog::Connector>> connectors;  // By source.
  joins::Earlier earlier;
  std::uint64_t last_note = 0;
};

Inputs inputs_from(Database& database, const PipelineOptions& options) {
  Inputs inputs;
  for (const catalog::Source& source : list_sources(database)) {
    const auto& connector = inputs.connectors[source.name] = options.connect(source.location);
    const auto* server = dynamic_cast<const catalog::Server*>(connector.get());
    for (const Readable& resource : list_readable(database, source.name)) {
      // A view only repeats the keys of its tables.
      if (resource.entry.is_view || !is_fit_for_joins(database, resource)) continue;
      inputs.tables.push_back(table_of(database, resource));
      inputs.tables.back().filters_keys = server != nullptr && server->key_test("", {}) &&
                                          resource.entry.details.overrides.columns.empty();
      inputs.resources.emplace(resource.id, resource);
    }
  }
  catalog::Awaiting awaiting = find_awaiting_joins(database);
  inputs.earlier = {list_suggested_joins(database), std::move(awaiting.resources)};
  inputs.last_note = awaiting.last_note;
  return inputs;
}

}  // namespace

void Pipeline::infer_joins() {
  // It works on all sources at once.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  if (!store_.read(catalog::any_awaiting_joins)) return;
  progress_.stage = Progress::Stage::joining;
  Inputs inputs = store_.read([&](Database& database) { return inputs_from(database, options_); });
  const auto open = [&](access::ResourceId id, const std::vector<std::string>& columns,
                        const std::optional<catalog::KeyFilter>& filter) {
    const Readable& resource = inputs.resources.at(id);
    catalog::ReadOptions options = read_options(resource);
    options.columns = columns;
    options.key_filter = filter;
    options.follow(store_.read([&](Database& database) { return find_profile(database, id); })
                       .value_or(catalog::TaggedProfile())
                       .profile.reading);
    return open_entry(*inputs.connectors.at(resource.source), resource.entry, options);
  };
  const auto found = joins::find_joins(std::move(inputs.tables), open,
                                       {options_.threads, options_.stop}, &inputs.earlier);
  store_.write(
      [&](Database& database) { save_suggested_joins(database, found, inputs.last_note); });
}

}  // namespace dovetail::daemon
