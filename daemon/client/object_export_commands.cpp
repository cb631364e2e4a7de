#include <filesystem>
#include <format>
#include <iostream>
#include "daemon/client/invocation.h"
#include "daemon/client/output.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

namespace fs = std::filesystem;
using Takes = Parameter::Takes;

void export_csv(Invocation& call) {
  std::string path = std::format("/resources/{}/export?content={}", call.object_id(),
                                 call.has("--profile") ? "profile" : "rows");
  for (const std::string& field : call.all("--field")) path += "&field=" + escaped(field);
  put_out(call, [&](const Client::Sink& sink) { call.client.download(path, sink); });
}

void sql(Invocation& call) {
  fs::path folder;
  if (call.has("--output")) folder = fs::absolute(call.one("--output")).parent_path();
  if (call.has("--parquet-folder")) folder = fs::absolute(call.one("--parquet-folder"));
  const json::value script = call.client.get(
      std::format("/resources/{}/script?dialect={}&parquet_folder={}", call.object_id(),
                  escaped(call.one("--dialect")), escaped(folder.native())));
  for (const json::value& companion : script.at("parquet").as_array()) {
    const fs::path file = folder / fs::path(text_at(companion, "/path")).filename();
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    save_file(file, [&](const Client::Sink& sink) {
      call.client.download("/resources/" + text_at(companion, "/resource") + "/parquet", sink);
    });
    std::cerr << printable(std::format("A member is exported as {}, since {}.", file.string(),
                                       text_at(companion, "/reason")))
              << '\n';
  }
  put_out(call, [&](const Client::Sink& sink) { sink(text_at(script, "/sql")); });
}

void view(Invocation& call) {
  json::object task{
      {"type", "generate_view"}, {"resource", call.object_id()}, {"target", call.one("--target")}};
  if (call.has("--name")) task["name"] = call.one("--name");
  const json::value created =
      call.client.get("/resources/" + text_at(call.run_job(task), "/result"));
  call.say(created, std::format("Created the view {} in {}.", text_at(created, "/name"),
                                text_at(created, "/source")));
}

}  // namespace

std::vector<Command> object_export_commands() {
  const Parameter name{"NAME", "The data object", Takes::required};
  const Parameter output{"--output", "The file to write (default: standard output)"};
  return {
      {"export",
       "Write its rows or its profile as CSV",
       {name,
        output,
        {"--field", "Only this field", Takes::many},
        {"--profile", "The profile of each field, in place of the rows", Takes::nothing}},
       export_csv},
      {"sql",
       "Write a script that creates its view",
       {name,
        output,
        {"--dialect", "duckdb (default), hive, trino, postgresql, mysql or sqlite"},
        {"--parquet-folder", "For members that the engine cannot read (default: beside --output)"}},
       sql},
      {"view",
       "Create its view in a writable source",
       {name,
        {"--target", "The source", Takes::required},
        {"--name", "Of the view (default: the object's)"}},
       view},
  };
}

}  // namespace dovetail::daemon
