#include "daemon/http/page.h"

#include <algorithm>
#include <array>

namespace dovetail::daemon {
namespace {

using namespace std::string_view_literals;

struct PageFile {
  std::string_view path;
  std::string_view type;
  std::string_view content;
};

constexpr auto files = std::to_array<PageFile>({
#include "embedded/page_files.inc"
});

constexpr const char* policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

}  // namespace

Response page_file(std::string_view path) {
  const bool is_asset = path.starts_with("/assets/");
  const auto* file = std::ranges::find(files, is_asset ? path : "/index.html", &PageFile::path);
  if (file == files.end()) return problem(Status::not_found, "there is no such file");
  return {.content_type = std::string(file->type),
          .body = std::string(file->content),
          // An asset's name changes with its content.
          .headers = {{"Content-Security-Policy", policy},
                      {"Referrer-Policy", "same-origin"},
                      {"Cache-Control", is_asset ? "max-age=31536000, immutable" : "no-store"}}};
}

}  // namespace dovetail::daemon
