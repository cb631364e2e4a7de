#pragma once

#include <functional>
#include <string>
#include <vector>
#include "daemon/client/client.h"
#include "daemon/client/command.h"
#include "daemon/client/documents.h"
#include "daemon/terminal/screen.h"

namespace dovetail::daemon {

// What a client command has to work with.
class Invocation {
 public:
  explicit Invocation(const Arguments& arguments);

  Client client;

  [[nodiscard]] bool has(std::string_view parameter) const { return !all(parameter).empty(); }
  [[nodiscard]] std::string one(std::string_view parameter) const {
    return has(parameter) ? all(parameter).back() : "";
  }
  [[nodiscard]] const std::vector<std::string>& all(std::string_view parameter) const;
  [[nodiscard]] std::uint64_t number(std::string_view parameter) const;
  [[nodiscard]] json::array texts(std::string_view parameter) const;

  // `kind=table&tag=email` from `--kind table --tag email`.
  [[nodiscard]] std::string query(std::initializer_list<std::string_view> names) const;

  // Of the one resource that goes by this name, as `Gate::resolve` finds it.
  std::string id_of(const std::string& reference, std::string_view kind = "");
  std::string object_id() { return id_of(one("NAME"), "data_object"); }

  // Waits for the job to end, and cancels it on an interrupt. Throws unless it succeeds.
  json::value wait_for(json::value job);
  json::value run_job(const json::value& task) {
    return wait_for(client.send("POST", "/jobs", task));
  }

  void show(const json::value& document, const std::function<void(Screen&)>& draw) const;
  void show_list(const json::array& items, const std::vector<Shown>& columns) const;
  void say(const json::value& document, const std::string& sentence) const;

 private:
  const Arguments& arguments_;
};

}  // namespace dovetail::daemon
