#include "catalog/sources/input/zip.h"

#include <arrow/io/interfaces.h>
#include <arrow/result.h>
#include <zip.h>
#include <mutex>
#include "catalog/model/failure.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

constexpr zip_int64_t most_members = 100'000;

struct Position {
  File file;
  zip_uint64_t size = 0;
  zip_uint64_t offset = 0;
  zip_error_t error{};
};

// How libzip reads a file of Arrow's.
zip_int64_t serve(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) {
  Position& at = *static_cast<Position*>(state);
  switch (command) {
    case ZIP_SOURCE_READ: {
      const auto got = at.file->ReadAt(static_cast<std::int64_t>(at.offset),
                                       static_cast<std::int64_t>(length), true, data);
      if (!got.ok()) zip_error_set(&at.error, ZIP_ER_READ, EIO);
      at.offset += got.ValueOr(0);
      return got.ValueOr(-1);
    }
    case ZIP_SOURCE_SEEK: {
      const zip_int64_t offset =
          zip_source_seek_compute_offset(at.offset, at.size, data, length, &at.error);
      if (offset >= 0) at.offset = offset;
      return std::min<zip_int64_t>(offset, 0);
    }
    case ZIP_SOURCE_TELL:
      return static_cast<zip_int64_t>(at.offset);
    case ZIP_SOURCE_STAT:
      static_cast<zip_stat_t*>(data)->size = at.size;
      static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
      return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data(&at.error, data, length);
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default:
      return 0;
  }
}

[[noreturn]] void fail(zip_error_t* error) {
  throw Failure("cannot be unzipped: " + valid_utf8(zip_error_strerror(error)));
}

}  // namespace

struct Zip::Archive {
  Input input;
  Position position;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip{nullptr, zip_discard};
  std::mutex mutex;

  static Stream open(const std::shared_ptr<Archive>& archive, zip_uint64_t index) {
    const std::scoped_lock lock(archive->mutex);
    zip_file_t* opened = zip_fopen_index(archive->zip.get(), index, 0);
    if (opened == nullptr) fail(zip_get_error(archive->zip.get()));
    const std::shared_ptr<zip_file_t> member(opened, [archive](zip_file_t* file) {
      const std::scoped_lock closing(archive->mutex);
      zip_fclose(file);
    });
    return [archive, member, piece = std::string(64 << 10, '\0')] mutable {
      const std::scoped_lock reading(archive->mutex);
      const zip_int64_t got = zip_fread(member.get(), piece.data(), piece.size());
      if (got < 0) fail(zip_file_get_error(member.get()));
      return std::string_view(piece).substr(0, got);
    };
  }
};

Zip::Zip(Input input) : archive_(std::make_shared<Archive>()) {
  Position& at = archive_->position;
  at.file = input.for_small_reads(64 << 20);
  at.size = at.file->GetSize().ValueOr(0);
  archive_->input = std::move(input);
  if (at.size == 0) throw Failure("it is empty");
  zip_source_t* source = zip_source_function_create(serve, &at, &at.error);
  archive_->zip.reset(zip_open_from_source(source, ZIP_RDONLY, &at.error));
  if (!archive_->zip) {
    zip_source_free(source);
    fail(&at.error);
  }
  if (zip_get_num_entries(archive_->zip.get(), 0) > most_members)
    throw Failure("it holds more than the limit of 100,000 files");
}

std::vector<Zip::Member> Zip::members() const {
  const std::scoped_lock lock(archive_->mutex);
  std::vector<Member> all;
  zip_stat_t status;
  for (zip_uint64_t index = 0; zip_stat_index(archive_->zip.get(), index, 0, &status) == 0;
       ++index) {
    if (!std::string_view(status.name).ends_with('/'))
      all.emplace_back(status.name, status.comp_size);
  }
  return all;
}

std::optional<Input> Zip::find(const std::string& name) const {
  const std::scoped_lock lock(archive_->mutex);
  zip_stat_t status;
  const auto has = [&](zip_flags_t flags) {
    return zip_stat(archive_->zip.get(), name.c_str(), flags, &status) == 0;
  };
  if (!has(0) && !has(ZIP_FL_NOCASE)) return std::nullopt;
  const std::uint64_t bytes = std::min<std::uint64_t>(status.comp_size, archive_->input.bytes);
  return Input{.stream = [archive = archive_, index = status.index,
                          bytes] { return limit_unpacking(Archive::open(archive, index), bytes); },
               .bytes = bytes,
               .locator = archive_->input.locator + '/' + name,
               .version = archive_->input.version + '/' + name};
}

}  // namespace dovetail::catalog
