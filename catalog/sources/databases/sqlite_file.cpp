#include "catalog/sources/databases/sqlite_file.h"

#include <filesystem>
#include "catalog/model/failure.h"
#include "catalog/sources/databases/links.h"
#include "catalog/sources/databases/server.h"
#include "catalog/sources/formats.h"
#include "catalog/sources/input/text.h"

namespace dovetail::catalog {
namespace {

constexpr std::string_view magic = "SQLite format 3";

// Where SQLite finds none it holds no lock, and reading the file tells why.
bool has_magic(const Input& input) {
  return (!input.path.empty() && sqlite_header(input.path).starts_with(magic)) ||
         top_of(input, magic.size()) == magic;
}

std::unique_ptr<Server> database_in(const Input& input) {
  if (input.path.empty())
    throw Failure("a SQLite file is read only where it lies unpacked on this machine");
  return sqlite_at(input.path);
}

}  // namespace

bool is_sqlite_file(const std::string& path) {
  std::error_code ignored;
  if (const FileFormat* format = format_for(path))
    return format->name == "sqlite" && !std::filesystem::is_directory(path, ignored);
  return std::filesystem::is_regular_file(path, ignored) && sqlite_header(path).starts_with(magic);
}

std::vector<Content> sqlite_tables(const Input& input, const ReadOptions& /*options*/) {
  std::vector<Content> contents;
  if (!has_magic(input)) return contents;
  const Listing listing = database_in(input)->list();
  for (const Entry& table : listing.entries) {
    if (table.is_view) continue;
    contents.emplace_back(table.name, table.details.references);
    for (DeclaredKey& key : contents.back().references) {
      if (const auto parent = std::ranges::find(listing.entries, key.parent, &Entry::locator);
          parent != listing.entries.end())
        key.parent = parent->name;
    }
  }
  return contents;
}

std::unique_ptr<Reader> open_sqlite_table(const Input& input, const ReadOptions& options) {
  return database_in(input)->open(quote_name(input.part, SqlDialect::sqlite), options);
}

}  // namespace dovetail::catalog
