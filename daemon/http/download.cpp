#include "daemon/http/download.h"

#include <format>
#include <fstream>
#include "catalog/model/failure.h"

namespace dovetail::daemon {
namespace {

// Each holds a query, with its memory.
constexpr int most_downloads = 4;

}  // namespace

std::shared_ptr<void> take_seat(Services& services) {
  const bool full = ++services.downloads > most_downloads;
  std::shared_ptr<void> seat(nullptr, [&services](void*) { --services.downloads; });
  if (full)
    throw Refusal("four downloads are running already; try again when one has ended",
                  Status::unavailable);
  return seat;
}

Response attachment(std::string content_type, const std::string& file_name) {
  return {
      .content_type = std::move(content_type),
      .headers = {{"Content-Disposition", std::format("attachment; filename=\"{}\"", file_name)}}};
}

void send_file(const std::filesystem::path& file, const Sink& sink) {
  std::ifstream in(file, std::ios::binary);
  std::string piece(1 << 20, '\0');
  while (in.read(piece.data(), std::ssize(piece)).gcount() > 0)
    sink(std::string_view(piece).substr(0, in.gcount()));
  if (!in.eof()) throw catalog::Failure("the cache cannot be read");
}

}  // namespace dovetail::daemon
