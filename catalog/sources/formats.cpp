#include "catalog/sources/formats.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/find.hpp>
#include "catalog/sources/arrow_files.h"
#include "catalog/sources/csv/csv_reader.h"
#include "catalog/sources/databases/sqlite_file.h"
#include "catalog/sources/json/json_reader.h"
#include "catalog/sources/nested/typed_file.h"
#include "catalog/sources/orc.h"
#include "catalog/sources/parquet/parquet_reader.h"
#include "catalog/sources/sheets/sheet_reader.h"

namespace dovetail::catalog {
namespace {

std::vector<Content> table_in_text(const Input& input, const ReadOptions& options) {
  return std::vector<Content>(is_delimited_text(input, options) ? 1 : 0);
}

// One whose files have types, and may have nested columns.
template <nested::OpenTyped Open>
constexpr FileFormat typed(std::string_view extension, std::string_view name) {
  return {extension, name,
          [](const Input& input, const ReadOptions& options) {
            return nested::open_part(Open, input, options);
          },
          [](const Input& input, const ReadOptions& options) {
            return nested::list_parts(Open, input, options);
          }};
}

constexpr std::array formats{
    FileFormat{".csv", "csv", open_csv},
    FileFormat{".psv", "csv", open_csv},
    FileFormat{".tsv", "csv", open_tsv},
    FileFormat{".tab", "csv", open_tsv},
    FileFormat{".txt", "csv", open_tsv, table_in_text},
    FileFormat{".dat", "csv", open_tsv, table_in_text},
    FileFormat{".json", "json", open_json, json_tables},
    FileFormat{".geojson", "json", open_json, json_tables},
    FileFormat{".jsonl", "jsonl", open_json, json_tables},
    FileFormat{".ndjson", "jsonl", open_json, json_tables},
    FileFormat{".xlsx", "xlsx", open_sheet, list_sheets},
    FileFormat{".xlsm", "xlsx", open_sheet, list_sheets},
    FileFormat{".xls", "xls", open_sheet, list_sheets},
    FileFormat{".sqlite", "sqlite", open_sqlite_table, sqlite_tables},
    FileFormat{".sqlite3", "sqlite", open_sqlite_table, sqlite_tables},
    FileFormat{".db", "sqlite", open_sqlite_table, sqlite_tables},
    FileFormat{".db3", "sqlite", open_sqlite_table, sqlite_tables},
    typed<open_parquet>(".parquet", "parquet"),
    typed<open_parquet>(".pq", "parquet"),
    typed<open_arrow_ipc>(".arrow", "arrow"),
    typed<open_arrow_ipc>(".arrows", "arrow"),
    typed<open_arrow_ipc>(".feather", "arrow"),
    typed<open_arrow_ipc>(".ipc", "arrow"),
    typed<open_orc>(".orc", "orc"),
};

std::string_view extension_of(std::string_view file) {
  const std::size_t dot = file.find_last_of("./");
  return dot != std::string_view::npos && dot > 0 && file[dot] == '.' ? file.substr(dot) : "";
}

std::string_view stem_of(std::string_view file) {
  return file.substr(0, file.size() - extension_of(file).size());
}

bool is_extension(std::string_view extension, std::string_view known) {
  return std::ranges::equal(extension, known, {},
                            [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; });
}

std::string_view plain_stem(std::string_view file) {
  const std::string_view stem = stem_of(packing_of(file) ? stem_of(file) : file);
  constexpr std::array<std::string_view, 7> codecs{".snappy", ".gz",     ".gzip", ".zstd",
                                                   ".lz4",    ".brotli", ".zlib"};
  return std::ranges::contains(codecs, extension_of(stem)) ? stem_of(stem) : stem;
}

}  // namespace

const FileFormat* format_for(std::string_view file) {
  const std::string_view extension = extension_of(packing_of(file) ? stem_of(file) : file);
  const auto* found = std::ranges::find_if(
      formats, [&](const FileFormat& format) { return is_extension(extension, format.extension); });
  return found == formats.end() ? nullptr : found;
}

std::optional<arrow::Compression::type> packing_of(std::string_view file) {
  const std::string_view extension = extension_of(file);
  if (is_extension(extension, ".gz") || is_extension(extension, ".gzip"))
    return arrow::Compression::GZIP;
  if (is_extension(extension, ".zst") || is_extension(extension, ".zstd"))
    return arrow::Compression::ZSTD;
  if (is_extension(extension, ".bz2")) return arrow::Compression::BZ2;
  return std::nullopt;
}

std::string without_extensions(const std::string& locator) {
  std::string stem(plain_stem(locator));
  const std::size_t zip = std::min(stem.find(".zip/"), stem.find(".ZIP/"));
  if (zip == std::string::npos) return stem;
  std::string archive = stem.substr(0, zip);
  if (format_for(archive) != nullptr) archive = stem_of(archive);
  const std::string member = stem.substr(zip + 4);
  return ('/' + archive).ends_with(member) ? archive : archive + member;
}

}  // namespace dovetail::catalog
