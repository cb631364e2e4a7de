#include "daemon/jobs/profile_entry.h"

#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/query/sql.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/entries.h"
#include "catalog/values/keys.h"
#include "daemon/jobs/increments.h"
#include "profiler/statistics/notations.h"
#include "profiler/statistics/push_down.h"

namespace dovetail::daemon {
namespace {

using catalog::Entry;
using profiler::Profiled;

// Null unless its database is to do the work.
const catalog::Server* profiling_server(const catalog::Connector& connector, const Entry& entry) {
  const auto* server = dynamic_cast<const catalog::Server*>(&connector);
  const catalog::Overrides& overrides = entry.details.overrides;
  return server != nullptr && server->pushes_down() && overrides.columns.empty() &&
                 !overrides.watermark
             ? server
             : nullptr;
}

std::string select_all(const catalog::Server& server, const Entry& entry) {
  catalog::Plan plan{.from = catalog::Server::relation_of(entry, "t")};
  for (const catalog::DeclaredColumn& column : entry.details.columns)
    plan.fields.push_back({column.name, catalog::Expression::column("t", column.name)});
  return to_sql(plan, server.dialect());
}

Profiled profile_plainly(const catalog::Connector& connector, const Entry& entry,
                         catalog::ReadOptions read, const profiler::PassOptions& pass,
                         HeadStart start) {
  if (const catalog::Server* server = profiling_server(connector, entry))
    return profiler::profile_in_database(*server, select_all(*server, entry), entry.details.columns,
                                         pass);
  Checkpoint* checkpoint = start.checkpoint;
  Profiled profiled = start.shared_pass ? *std::move(start.shared_pass)
                      : checkpoint != nullptr
                          ? profile_grown_entry(connector, entry, read, pass, *checkpoint)
                          : profiler::profile(*open_entry(connector, entry, read), pass);
  catalog::Reading& reading = profiled.profile.reading;
  // A legacy file may hold only ASCII for a long way.
  if (reading.quirks.has(catalog::Quirk::not_utf8) && !entry.details.overrides.encoding) {
    read.follow(reading);
    profiled = profiler::profile(*open_entry(connector, entry, read), {pass.threads, pass.stop});
    if (checkpoint != nullptr) *checkpoint = {};
  }
  if (reading.epoch == 0) reading.epoch = catalog::bytes_key(entry.fingerprint);
  if (checkpoint != nullptr) checkpoint->reading = reading;
  return profiled;
}

void profile_in_notations(Profiled& profiled, const catalog::Connector& connector,
                          const Entry& entry, catalog::ReadOptions read,
                          const profiler::PassOptions& pass) {
  read.follow(profiled.profile.reading);
  const auto open = [&](const std::vector<catalog::ColumnNotation>& notations) {
    read.notations = notations;
    read.columns = std::ranges::to<std::vector>(
        notations | std::views::transform(&catalog::ColumnNotation::column));
    return open_entry(connector, entry, read);
  };
  settle_notations(profiled, open, pass);
}

}  // namespace

Profiled profile_entry(const catalog::Connector& connector, const Entry& entry,
                       const catalog::ReadOptions& read, const profiler::PassOptions& pass,
                       HeadStart start) {
  const auto check_unchanged = [&] {
    if (as_it_is_now(connector, entry).fingerprint != entry.fingerprint)
      throw catalog::Passing("it changed while it was read");
  };
  Profiled profiled;
  try {
    profiled = profile_plainly(connector, entry, read, pass, std::move(start));
    profile_in_notations(profiled, connector, entry, read, pass);
  } catch (const catalog::Failure&) {
    check_unchanged();
    throw;
  }
  check_unchanged();
  return profiled;
}

}  // namespace dovetail::daemon
