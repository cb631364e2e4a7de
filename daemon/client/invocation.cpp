#include "daemon/client/invocation.h"

#include <charconv>
#include <cstdlib>
#include <format>
#include <thread>
#include "catalog/model/failure.h"
#include "daemon/client/exact_json.h"
#include "daemon/stop_signals.h"
#include "daemon/terminal/print.h"
#include "daemon/terminal/text.h"

namespace dovetail::daemon {
namespace {

using catalog::Failure;

std::string token_from_environment() {
  const char* token = std::getenv("DOVETAIL_TOKEN");
  return token != nullptr ? token : "";
}

}  // namespace

Invocation::Invocation(const Arguments& arguments)
    : client({arguments.state, arguments.url, token_from_environment()}), arguments_(arguments) {}

const std::vector<std::string>& Invocation::all(std::string_view parameter) const {
  static const std::vector<std::string> none;
  const auto found = arguments_.values.find(parameter);
  return found != arguments_.values.end() ? found->second : none;
}

std::uint64_t Invocation::number(std::string_view parameter) const {
  const std::string text = one(parameter);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    throw catalog::Invalid(std::string(parameter) + " must be a whole number");
  return number;
}

json::array Invocation::texts(std::string_view parameter) const {
  json::array items;
  for (const std::string& text : all(parameter)) items.emplace_back(text);
  return items;
}

std::string Invocation::query(std::initializer_list<std::string_view> names) const {
  std::string text;
  for (const std::string_view name : names)
    text += std::format("{}{}={}", text.empty() ? "" : "&", name,
                        escaped(one(std::format("--{}", name))));
  return text;
}

std::string Invocation::id_of(const std::string& reference, std::string_view kind) try {
  return text_at(client.get(std::format("/resolve?name={}&kind={}", escaped(reference), kind)),
                 "/id");
} catch (const Failure& failure) {
  throw Failure(std::format("{}: {}", reference, failure.what()));
}

json::value Invocation::wait_for(json::value job) {
  const StopSignals signals;
  const std::string path = "/jobs/" + text_at(job, "/id");
  for (int round = 0; job.at("finished_at").is_null(); ++round) {
    if (signals.token().stop_requested()) {
      client.send("POST", path + "/cancel");
      throw catalog::Cancelled();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(std::min(5 + round / 4, 250)));
    job = client.get(path);
  }
  if (job.at("status") == "cancelled") throw Failure("the job was cancelled");
  if (job.at("status") != "success") throw Failure(text_at(job, "/error"));
  return job;
}

void Invocation::show(const json::value& document, const std::function<void(Screen&)>& draw) const {
  print_document(arguments_.format, document, draw);
}

void Invocation::show_list(const json::array& items, const std::vector<Shown>& columns) const {
  show(items, [&](Screen& screen) { put_table(screen, items, columns); });
}

void Invocation::say(const json::value& document, const std::string& sentence) const {
  print((arguments_.format == "json" ? serialize_exactly(document) : printable(sentence)) + '\n');
}

}  // namespace dovetail::daemon
