#include <sys/resource.h>
#include <csignal>
#include <format>
#include <fstream>
#include <iostream>
#include "catalog/model/failure.h"
#include "catalog/store/audit.h"
#include "catalog/store/jobs.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"
#include "catalog/store/tokens.h"
#include "daemon/cli/commands.h"
#include "daemon/cli/register_sources.h"
#include "daemon/http/router.h"
#include "daemon/http/server.h"
#include "daemon/http/services.h"
#include "daemon/jobs/queue.h"
#include "daemon/jobs/webhook.h"
#include "daemon/log.h"
#include "daemon/stop_signals.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using catalog::Database;
using catalog::StateFolder;

// Issues a token unless the file holds a good one, so deleting the file is how to replace it.
void ensure_admin_token(const StateFolder& folder, catalog::Store& store) {
  std::string secret;
  std::ifstream(folder.path() / StateFolder::token_file) >> secret;
  if (store.read([&](Database& database) { return token_with_secret(database, secret); })) return;
  secret = store.write([&](Database& database) {
    const catalog::Token wanted{.user = std::string(catalog::first_user),
                                .label = std::string(StateFolder::token_file)};
    for (const catalog::Token& old : list_tokens(database, wanted.user)) {
      if (old.label == wanted.label) delete_token(database, old.id);
    }
    append_audit(database, {.action = "serve", .detail = "a new admin.token"});
    return issue_token(database, wanted).secret;
  });
  folder.write(StateFolder::token_file, secret + '\n');
}

// The usual soft limit of 1,024 files is fewer than the connections that may be open or waiting.
void allow_many_files() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view harmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:/";
  if (text.find_first_not_of(harmless) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

void welcome(const HttpServer& server, const StateFolder& folder, catalog::Store& store,
             const std::string& code) {
  const std::string url = server.url();
  const std::string token_file =
      printable(std::filesystem::canonical(folder.path() / StateFolder::token_file).native());
  const std::size_t sources = store.read(catalog::list_sources).size();
  std::cerr << std::format(
      "\nDovetail is listening on {}, with {}.\n"
      "This link signs you in as its administrator, once, within 15 minutes:\n\n"
      "  {}/#code={}\n\n"
      "The administrator's token is in {}. Try:\n\n"
      "  curl -H \"Authorization: Bearer $(cat {})\" {}\n\n",
      url, sources == 0 ? "no sources yet" : counted(sources, "source"), url, code, token_file,
      shell_word(token_file), shell_word(std::format("{}{}/resources", url, api_root)));
}

}  // namespace

ExitCode serve(const ServeOptions& options) {
  const StopSignals signals;
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // The write fails, as on a full disk.
  allow_many_files();
  Settings settings = options.config.empty() ? Settings() : load_settings(options.config);
  settings.query.threads = options.threads;
  if (settings.json_logs) log_as_json();
  if (const std::string objection = objection_to_address(options.listen, settings.http);
      !objection.empty())
    throw catalog::Invalid("--listen " + objection);
  const StateFolder folder(options.state);
  HttpServer server(options.listen, {}, settings.http);
  catalog::Store store(folder);
  Workshop workshop(store, folder.path() / StateFolder::cache_folder, settings);
  const auto crawls = register_sources(store, options.paths, settings.sources);
  ensure_admin_token(folder, store);
  store.write([&](Database& database) {
    for (const catalog::Task& crawl : crawls) add_job(database, crawl);
  });

  folder.write(StateFolder::address_file, server.url() + '\n');

  JobQueue queue(workshop);
  const std::jthread webhook = send_findings(store, settings.webhook);
  Services services{queue, workshop, signals.token(), settings.http};
  settings.json_logs ? log_info("listening on " + server.url())
                     : welcome(server, folder, store, services.first_visit.issue());
  const Router router(store, services);
  server.run([&](const Request& request) { return router.answer(request); }, signals.token());
  // Another program may take the port, and must not be sent the token.
  std::filesystem::remove(folder.path() / StateFolder::address_file);
  log_info("stopping");
  return ExitCode::ok;
}

}  // namespace dovetail::daemon
