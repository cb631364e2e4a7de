#include <unistd.h>
#include <algorithm>
#include <cstdio>
#include "catalog/gate/gate.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"
#include "daemon/cli/commands.h"
#include "daemon/cli/progress_display.h"
#include "daemon/cli/register_sources.h"
#include "daemon/cli/report.h"
#include "daemon/jobs/pipeline.h"
#include "daemon/jobs/workshop.h"
#include "daemon/json/override_settings.h"
#include "daemon/json/overrides.h"
#include "daemon/stop_signals.h"
#include "daemon/terminal/print.h"

namespace dovetail::daemon {
namespace {

void run_pipeline(catalog::Store& store, std::span<const catalog::Task> crawls, unsigned threads,
                  const Scratch* scratch) {
  const StopSignals signals;
  Pipeline pipeline(store, {.threads = threads,
                            .stop = signals.token(),
                            .limits = {.threads = threads},
                            .scratch = scratch});
  const std::jthread bar = show_progress(pipeline.progress());
  pipeline.run(crawls);
}

// All else that is stored of these sources stays.
void set_overrides(catalog::Store& store, std::span<const catalog::Task> crawls,
                   std::span<const std::string> settings) {
  store.write([&](catalog::Database& database) {
    for (const catalog::Task& crawl : crawls) {
      catalog::SourceOptions options = find_source(database, crawl.source).value().options;
      JsonWriter stored;
      write(stored, options.overrides);
      options.overrides = overrides_from(with_settings(stored.take(), settings));
      save_source_options(database, crawl.source, options);
    }
  });
}

bool anything_failed(const catalog::Gate& gate) {
  const auto incomplete = [](const catalog::SourceView& view) { return !view.source.complete; };
  return std::ranges::any_of(gate.sources(), incomplete) ||
         std::ranges::contains(gate.resources().items, catalog::ResourceStatus::failed,
                               &catalog::Resource::status);
}

ExitCode scan_into(catalog::Store& store, const ScanOptions& options, const Scratch* scratch) {
  const auto crawls = register_sources(store, options.paths);
  if (!options.overrides.empty()) set_overrides(store, crawls, options.overrides);
  run_pipeline(store, crawls, options.threads, scratch);

  const catalog::Gate gate(store, owner_of(crawls));
  if (options.format == "json") {
    print_json_report(gate, print);
  } else if (options.format == "html") {
    print_html_report(gate, options.shows_values, print);
  } else {
    Screen screen(Terminal::of(STDOUT_FILENO));
    lay_out_report(gate, screen, true, print);
  }
  return anything_failed(gate) ? ExitCode::failed : ExitCode::ok;
}

}  // namespace

ExitCode scan(const ScanOptions& options) {
  // A wrong setting is refused before anything is stored.
  std::ignore = overrides_from(with_settings("{}", options.overrides));
  if (options.state.empty()) {
    catalog::Store store;
    return scan_into(store, options, nullptr);
  }
  const catalog::StateFolder folder(options.state);
  catalog::Store store(folder);
  const Workshop workshop(store, folder.path() / catalog::StateFolder::cache_folder, {});
  return scan_into(store, options, &workshop.scratch);
}

}  // namespace dovetail::daemon
