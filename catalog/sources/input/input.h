#pragma once

#include <arrow/io/type_fwd.h>
#include <arrow/util/type_fwd.h>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace dovetail::catalog {

using File = std::shared_ptr<arrow::io::RandomAccessFile>;

// Each call gives the next bytes, which are valid until the call after it, or none at the end.
// Throws Failure.
using Stream = std::move_only_function<std::string_view()>;

// What the reader of one table in a file leaves for the readers of its other tables.
struct Groundwork {
  std::mutex mutex;
  std::shared_ptr<void> made;  // The file's format knows its type.
};

// The content of one file, wherever it lies and however it is packed.
struct Input {
  File file;                       // Null where the content can only be streamed.
  std::function<Stream()> stream;  // From its start.
  std::uint64_t bytes = 0;         // As it is stored.
  std::string locator;
  std::string version;     // Tells it from other files, and from itself as it was.
  bool is_remote = false;  // Each read is slow to start.
  std::string part;        // The sheet or subtable that is wanted; empty for the file itself.
  std::string path;        // Where it lies on this machine, if it does.
  std::weak_ptr<Groundwork> groundwork;  // Lasts until its source turns to another file.

  static Input of(File file, std::string locator = {}, std::string version = {},
                  bool is_remote = false);

  // With another content, which comes from the same stored bytes.
  [[nodiscard]] Input streaming(std::function<Stream()> content) const;

  [[nodiscard]] Input decompressed(arrow::Compression::type codec) const;

  // Its file, or else a copy of its content in a temporary one that has no name.
  [[nodiscard]] File whole() const;
  // The same, but a remote file of up to `most_bytes` is fetched in one go.
  [[nodiscard]] File for_small_reads(std::uint64_t most_bytes) const {
    return is_remote && bytes <= most_bytes ? streaming(stream).whole() : whole();
  }
};

// Fails once it has given far more than real data packs into `stored_bytes`.
Stream limit_unpacking(Stream stream, std::uint64_t stored_bytes);

// All of it. Throws Failure, with `too_long`, above `limit`.
std::string read_all(Stream stream, std::size_t limit, const char* too_long);

// The text must outlive the stream.
Stream stream_of(std::string_view text);

}  // namespace dovetail::catalog
