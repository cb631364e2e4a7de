#include "daemon/client/output.h"

#include <boost/scope/scope_fail.hpp>
#include <format>
#include <fstream>
#include "catalog/model/failure.h"
#include "daemon/terminal/print.h"

namespace dovetail::daemon {

namespace fs = std::filesystem;

void save_file(const fs::path& file, const std::function<void(const Client::Sink&)>& write) {
  std::error_code error;
  const bool in_place =
      fs::exists(file, error) && !fs::is_regular_file(fs::symlink_status(file, error));
  const fs::path draft = in_place ? file : fs::path(file.string() + ".part");
  const boost::scope::scope_fail remove_draft([&] {
    if (!in_place) fs::remove(draft, error);
  });
  std::ofstream out(draft, std::ios::binary);
  const auto check = [&] {
    if (!out)
      throw catalog::Failure(std::format("cannot write {}: {}", file.string(),
                                         std::generic_category().message(errno)));
  };
  check();
  write([&](std::string_view piece) {
    out << piece;
    check();
  });
  out.close();
  check();
  if (!in_place) fs::rename(draft, file);
}

void put_out(const Invocation& call, const std::function<void(const Client::Sink&)>& write) {
  call.has("--output") ? save_file(call.one("--output"), write) : write(print);
}

}  // namespace dovetail::daemon
