#include "catalog/sources/input/input.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>
#include <fcntl.h>
#include <unistd.h>
#include <boost/scope/unique_fd.hpp>
#include <filesystem>
#include <utility>
#include "catalog/sources/arrow_result.h"

namespace dovetail::catalog {
namespace {

constexpr std::int64_t piece_bytes = 64 << 10;
constexpr std::int64_t remote_piece_bytes = 8 << 20;
constexpr std::uint64_t most_ratio = 500;
constexpr std::uint64_t always_allowed_bytes = 256 << 20;

Stream pieces_of(std::shared_ptr<arrow::io::InputStream> in, std::int64_t largest,
                 std::shared_ptr<void> keep_alive = {}) {
  // A reader of the top alone need not wait for a large piece.
  return [keep_alive = std::move(keep_alive), in = std::move(in), largest,
          piece = std::string()] mutable {
    piece.resize(std::clamp(4 * std::ssize(piece), piece_bytes, largest));
    return std::string_view(piece).substr(0, checked(in->Read(std::ssize(piece), piece.data())));
  };
}

class ArrowStream final : public arrow::io::InputStream {
 public:
  explicit ArrowStream(Stream stream) : stream_(std::move(stream)) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  [[nodiscard]] bool closed() const override { return false; }
  [[nodiscard]] arrow::Result<std::int64_t> Tell() const override {
    return arrow::Status::NotImplemented("Tell");
  }

  arrow::Result<std::int64_t> Read(std::int64_t wanted, void* out) override {
    if (rest_.empty()) rest_ = stream_();
    const std::size_t size = rest_.copy(static_cast<char*>(out), wanted);
    rest_.remove_prefix(size);
    return size;
  }

  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(std::int64_t wanted) override {
    std::string bytes(wanted, '\0');
    bytes.resize(*Read(wanted, bytes.data()));
    return arrow::Buffer::FromString(std::move(bytes));
  }

 private:
  Stream stream_;
  std::string_view rest_;
};

}  // namespace

Input Input::of(File file, std::string locator, std::string version, bool is_remote) {
  const std::int64_t size = checked(file->GetSize());
  const auto stream = [file, size, is_remote] {
    return pieces_of(checked(arrow::io::RandomAccessFile::GetStream(file, 0, size)),
                     is_remote ? remote_piece_bytes : piece_bytes);
  };
  return {std::move(file),    stream,   static_cast<std::uint64_t>(size), std::move(locator),
          std::move(version), is_remote};
}

Input Input::streaming(std::function<Stream()> content) const {
  return {nullptr, std::move(content), bytes, locator, version, false, part};
}

Input Input::decompressed(arrow::Compression::type codec) const {
  return streaming([packed = stream, codec, stored_bytes = bytes] {
    const std::shared_ptr<arrow::util::Codec> decoder = checked(arrow::util::Codec::Create(codec));
    auto in = checked(arrow::io::CompressedInputStream::Make(
        decoder.get(), std::make_shared<ArrowStream>(packed())));
    return limit_unpacking(pieces_of(std::move(in), piece_bytes, decoder), stored_bytes);
  });
}

File Input::whole() const {
  if (file) return file;
  const int descriptor =
      ::open(std::filesystem::temp_directory_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (descriptor < 0)
    throw Failure("cannot be unpacked into the temporary folder: " +
                  std::generic_category().message(errno));
  const boost::scope::unique_fd owner(descriptor);
  const auto out = checked(arrow::io::FileOutputStream::Open(dup(descriptor)));
  Stream content = stream();
  for (auto piece = content(); !piece.empty(); piece = content()) check(out->Write(piece));
  // A file learns its size when it is opened.
  return checked(arrow::io::ReadableFile::Open(dup(descriptor)));
}

Stream limit_unpacking(Stream stream, std::uint64_t stored_bytes) {
  return [stream = std::move(stream),
          left = std::max(always_allowed_bytes, most_ratio * stored_bytes)] mutable {
    const std::string_view piece = stream();
    if (piece.size() > left)
      throw Failure("it unpacks to more than the limit of 500 times its size; unpack it yourself");
    left -= piece.size();
    return piece;
  };
}

std::string read_all(Stream stream, std::size_t limit, const char* too_long) {
  std::string all;
  for (auto piece = stream(); !piece.empty(); piece = stream()) {
    if (all.size() + piece.size() > limit) throw Failure(too_long);
    all += piece;
  }
  return all;
}

Stream stream_of(std::string_view text) {
  return [text] mutable {
    const std::string_view piece = text.substr(0, piece_bytes / 4);
    text.remove_prefix(piece.size());
    return piece;
  };
}

}  // namespace dovetail::catalog
