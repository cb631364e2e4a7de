#include "catalog/sources/input/encoding.h"

#include <iconv.h>
#include <uchardet/uchardet.h>
#include <boost/algorithm/string/predicate.hpp>
#include <ranges>
#include "catalog/model/failure.h"
#include "catalog/sources/input/text.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

constexpr std::size_t sample_bytes = 64 << 10;

// The lines that are not UTF-8, unless as many are that and more than ASCII: then they are damage.
class ForeignLines {
 public:
  void add(std::string_view text) {
    if (is_ascii(text)) return;
    for (const auto part : std::views::split(text, '\n')) {
      const std::string_view line(part);
      if (is_ascii(line)) continue;
      balance_ += is_utf8(line) ? -1 : 1;
      if (lines_.size() < sample_bytes) lines_.append(line).append("\n");
    }
  }

  [[nodiscard]] bool has_enough() const { return lines_.size() >= sample_bytes; }
  [[nodiscard]] std::string_view sample() const {
    return balance_ > 0 ? lines_ : std::string_view();
  }

 private:
  std::string lines_;
  int balance_ = 0;
};

std::string encoding_of(const Input& input, bool judges_whole_text) {
  Text text(input);
  std::string piece(
      std::min<std::uint64_t>(sample_bytes, input.file ? input.bytes + 1 : sample_bytes), '\0');
  ForeignLines foreign;
  for (std::uint64_t offset = 0; offset == 0 || (judges_whole_text && !foreign.has_enough());) {
    std::string_view lines(piece.data(), text.read(offset, piece));
    if (lines.empty()) break;
    // A character may be cut in two at the end.
    if (lines.size() == piece.size())
      lines = lines.substr(0, lines.find_last_of("\n\r ,\"", lines.size() - 1));
    foreign.add(lines);
    offset += lines.size() + 1;
  }
  const std::string_view sample = foreign.sample();
  if (sample.empty()) return "UTF-8";
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), sample.begin(), sample.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  // Then only the rows that hold such bytes are lost, and each says why.
  if (name.empty()) return "UTF-8";
  // To iconv, Shift JIS lacks what Windows has added, and has a yen sign for the backslash.
  return name == "SHIFT_JIS" ? "CP932" : name.starts_with("MAC-") ? "MAC" + name.substr(4) : name;
}

std::size_t unit_of(const std::string& encoding) {
  if (boost::istarts_with(encoding, "UTF-32") || boost::istarts_with(encoding, "UCS-4")) return 4;
  return boost::istarts_with(encoding, "UTF-16") || boost::istarts_with(encoding, "UCS-2") ? 2 : 1;
}

class Recoder {
 public:
  Recoder(Stream stream, const std::string& encoding)
      : stream_(std::move(stream)), unit_(unit_of(encoding)) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
      throw Failure("the encoding " + encoding + " is not known");
    converter_.reset(converter, iconv_close);
  }

  std::string_view operator()() {
    for (auto piece = stream_(); !piece.empty(); piece = stream_()) {
      if (const auto text = convert(piece); !text.empty()) return text;
    }
    return std::exchange(in_, {}).empty() ? held_back() : "\xFF";
  }

 private:
  // Some encodings keep a letter until they know that no accent follows.
  std::string_view held_back() {
    out_.resize(16);
    char* to = out_.data();
    std::size_t room = out_.size();
    iconv(converter_.get(), nullptr, nullptr, &to, &room);
    return {out_.data(), to};
  }

  std::string_view convert(std::string_view piece) {
    in_ += piece;
    out_.resize(4 * in_.size() + 8);
    char* from = in_.data();
    char* to = out_.data();
    std::size_t left = in_.size();
    std::size_t room = out_.size();
    while (iconv(converter_.get(), &from, &left, &to, &room) == SIZE_MAX && errno == EILSEQ) {
      const std::size_t skipped = std::min(unit_, left);
      from += skipped, left -= skipped, --room;
      *to++ = '\xFF';
    }
    in_.erase(0, in_.size() - left);
    return {out_.data(), to};
  }

  Stream stream_;
  std::size_t unit_;  // In bytes.
  std::shared_ptr<void> converter_;
  std::string in_;
  std::string out_;
};

}  // namespace

Decoded decode_text(const Input& input, const ReadOptions& options) {
  const std::string encoding = options.overrides.encoding
                                   ? *options.overrides.encoding
                                   : encoding_of(input, options.judges_whole_text);
  if (boost::iequals(encoding, "UTF-8")) return {input, "UTF-8"};
  return {
      input.streaming([stream = input.stream, encoding] { return Recoder(stream(), encoding); }),
      encoding};
}

std::string recoded(std::string_view text, const std::string& encoding) {
  return valid_utf8(read_all(Recoder(stream_of(text), encoding), SIZE_MAX, ""));
}

}  // namespace dovetail::catalog
