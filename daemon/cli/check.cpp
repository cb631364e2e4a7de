#include <boost/json/parse.hpp>
#include "catalog/gate/gate.h"
#include "catalog/store/state_folder.h"
#include "daemon/cli/commands.h"
#include "daemon/cli/register_sources.h"
#include "daemon/client/displays.h"
#include "daemon/jobs/runner.h"
#include "daemon/json/care.h"
#include "daemon/stop_signals.h"

namespace dovetail::daemon {

ExitCode check(const CheckOptions& options) {
  const StopSignals signals;
  const catalog::StateFolder folder(options.state);
  catalog::Store store(folder);
  Workshop workshop(store, folder.path() / catalog::StateFolder::cache_folder,
                    {.query = {.threads = options.threads}});
  const auto crawls = register_sources(store, options.paths);
  for (const catalog::Task& crawl : crawls) Runner(workshop, signals.token()).run(crawl);

  catalog::Gate gate(store, owner_of(crawls));
  const std::vector<catalog::Finding> findings = gate.care().findings({}).items;
  JsonWriter writer;
  writer.array(findings, [&](const catalog::Finding& finding) { write(writer, finding); });
  const json::value items = json::parse(writer.take());
  print_document(options.format, items,
                 [&](Screen& screen) { put_table(screen, items, finding_columns()); });
  if (!options.acknowledge) return findings.empty() ? ExitCode::ok : ExitCode::failed;
  gate.set_action("check --acknowledge", "");
  for (const catalog::Finding& finding : findings) gate.care().acknowledge(finding.id);
  return ExitCode::ok;
}

}  // namespace dovetail::daemon
