#include "catalog/sources/csv/marks.h"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "catalog/sources/csv/marks.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dovetail::catalog::csv::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A bit for each of 64 bytes that equals `wanted`.
HWY_INLINE std::uint64_t find_all(const char* bytes, char wanted) {
  const hn::CappedTag<std::uint8_t, 64> tag;
  const auto needle = hn::Set(tag, static_cast<std::uint8_t>(wanted));
  std::uint64_t bits = 0;
  HWY_UNROLL(4)
  for (std::size_t offset = 0; offset < 64; offset += hn::Lanes(tag)) {
    const auto lanes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(bytes + offset));
    std::uint64_t found = 0;
    hn::StoreMaskBits(tag, hn::Eq(lanes, needle), reinterpret_cast<std::uint8_t*>(&found));
    bits |= found << offset;
  }
  return bits;
}

// Each bit becomes the parity of the bits up to it.
HWY_INLINE std::uint64_t running_parity(std::uint64_t bits) {
  HWY_UNROLL(6)
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

// What the byte before a word was: each is 0 or 1.
struct Carry {
  std::uint64_t in_quotes = 0;
  std::uint64_t ended_field = 1;
  std::uint64_t closed_quotes = 0;
};

// The characters that matter in 64 bytes.
struct Word {
  std::uint64_t separators = 0;
  std::uint64_t newlines = 0;
  std::uint64_t quotes = 0;
  std::uint64_t strays = 0;
};

// Drops the quotes that stand inside an unquoted field, from left to right.
HWY_INLINE std::uint64_t inside_quotes(Word& word, const Carry& carry) {
  while (true) {
    const std::uint64_t inside = running_parity(word.quotes) ^ -carry.in_quotes;
    const std::uint64_t may_open =
        (word.separators | (word.quotes & ~inside)) << 1 | carry.ended_field | carry.closed_quotes;
    const std::uint64_t stray = word.quotes & inside & ~may_open;
    if (HWY_LIKELY(stray == 0)) return inside;
    word.quotes ^= stray & -stray;
    word.strays |= stray & -stray;
  }
}

// Just after the last of the `ends` that lies before `limit`, or 0.
std::size_t after_last(std::uint64_t Marks::* ends, const Marks* marks, std::size_t limit) {
  std::size_t index = limit / 64;
  std::uint64_t bits = marks[index].*ends & ((std::uint64_t{1} << limit % 64) - 1);
  while (bits == 0 && index > 0) bits = marks[--index].*ends;
  return index * 64 + std::bit_width(bits);
}

// `trailers` marks the bytes at `offset` that follow a closing quote and do not end the field.
std::optional<std::size_t> find_open_quote(std::string_view text, const Syntax& syntax,
                                           const Marks* marks, std::size_t offset,
                                           std::uint64_t trailers) {
  for (; trailers != 0; trailers &= trailers - 1) {
    const std::size_t position = offset + std::countr_zero(trailers);
    if (position >= text.size() || text[position] == ' ' || text[position] == '\r') continue;
    const std::size_t start = after_last(&Marks::field_ends, marks, position);
    if (text.substr(start, position - start).contains(syntax.newline)) return start;
  }
  return std::nullopt;
}

Marked mark_records(std::string_view text, Syntax syntax, Marks* HWY_RESTRICT marks) {
  Marked marked;
  Carry carry;
  std::size_t offset = 0;
  for (; offset <= text.size() && !marked.open_quote; offset += 64) {
    const char* bytes = text.begin() + offset;
    const std::size_t left = text.size() - offset;
    const std::uint64_t present = left < 64 ? (std::uint64_t{1} << left) - 1 : ~std::uint64_t{0};
    Word word{.newlines = find_all(bytes, syntax.newline) & present,
              .quotes = find_all(bytes, syntax.quote) & present};
    word.separators = (find_all(bytes, syntax.delimiter) & present) | word.newlines;
    marked.lines += std::popcount(word.newlines);

    const std::uint64_t inside = inside_quotes(word, carry);
    const std::uint64_t closers = word.quotes & ~inside;
    const std::uint64_t after_closers = closers << 1 | carry.closed_quotes;
    marks[offset / 64] = {.field_ends = word.separators & ~inside,
                          .record_ends = word.newlines & ~inside,
                          .escapes = word.quotes & after_closers};
    carry = {inside >> 63, (word.separators & ~inside) >> 63, closers >> 63};

    const std::uint64_t trailers = after_closers & ~(word.separators | word.quotes);
    if (HWY_UNLIKELY((trailers | word.strays) != 0)) {
      marked.open_quote = find_open_quote(text, syntax, marks, offset, trailers);
      marked.stray_quotes |= word.strays != 0 || (trailers & present & ~find_all(bytes, '\r')) != 0;
    }
  }

  marked.size = after_last(&Marks::record_ends, marks, marked.open_quote.value_or(text.size()));
  marked.lines -=
      std::ranges::count(text.substr(marked.size, offset - marked.size), syntax.newline);
  return marked;
}

// Writes `place(bit)` for each set bit. To spare the branch predictor it writes `Step` at a time,
// and so up to `Step` too many.
template <int Step, class Place>
HWY_INLINE std::uint32_t* write_places(std::uint64_t bits, std::uint32_t* out, Place place) {
  std::uint32_t* const end = out + std::popcount(bits);
  do {
    HWY_UNROLL(12)
    for (int i = 0; i < Step; ++i) {
      out[i] = place(bits);
      bits &= bits - 1;
    }
    out += Step;
  } while (out < end);
  return end;
}

HWY_INLINE std::uint64_t below_lowest(std::uint64_t bits) { return ~bits & (bits - 1); }

// Copies the text without the bytes at `escapes`.
const char* unescape(std::string_view text, std::span<const std::uint32_t> escapes,
                     char* const unescaped) {
  char* out = unescaped;
  std::size_t from = 0;
  for (const std::uint32_t escape : escapes) {
    std::size_t copied = 0;
    do {
      std::memcpy(out + copied, text.begin() + from + copied, block_padding);
      copied += block_padding;
    } while (from + copied < escape);
    out += escape - from;
    from = escape + 1;
  }
  std::copy(text.begin() + from, text.end(), out);
  return unescaped;
}

// `Step` is about as many fields as 64 bytes may hold.
template <int Step, bool HasEscapes>
Fields list_fields(std::string_view text, std::span<const Marks> marks, FieldBuffers& buffers) {
  std::uint32_t* const bounds = buffers.bounds.room_for(text.size());
  std::uint32_t* const records = buffers.records.room_for(text.size());
  std::uint32_t* const escapes = buffers.escapes.room_for(text.size());
  bounds[0] = -1U;  // As if a separator stood before the text.
  records[0] = 0;
  std::uint32_t* bound = bounds + 1;
  std::uint32_t* record = records + 1;
  std::uint32_t* escape = escapes;
  for (std::uint32_t offset = 0; const Marks word : marks) {
    const auto fields_before = static_cast<std::uint32_t>(bound - bounds);
    const auto place = [&](std::uint64_t bits) { return offset + std::countr_zero(bits); };
    record = write_places<1>(word.record_ends, record, [&](std::uint64_t bits) {
      return fields_before + std::popcount(word.field_ends & below_lowest(bits));
    });
    if constexpr (HasEscapes) {
      const auto start = static_cast<std::uint32_t>(offset - (escape - escapes));
      bound = write_places<Step>(word.field_ends, bound, [&](std::uint64_t bits) {
        return start + std::popcount(~word.escapes & below_lowest(bits));
      });
      escape = write_places<4>(word.escapes, escape, place);
    } else {
      bound = write_places<Step>(word.field_ends, bound, place);
    }
    offset += 64;
  }
  return {HasEscapes ? unescape(text, {escapes, escape}, buffers.unescaped.room_for(text.size()))
                     : text.begin(),
          {bounds, bound},
          {records, record}};
}

Fields find_fields(std::string_view text, std::span<const Marks> marks, FieldBuffers& buffers) {
  if (std::ranges::any_of(marks, [](const Marks& word) { return word.escapes != 0; })) {
    return list_fields<4, true>(text, marks, buffers);
  }
  const std::span some = marks.first(std::min<std::size_t>(marks.size(), 64));
  std::size_t fields = 0;
  for (const Marks& word : some) fields += std::popcount(word.field_ends);
  return fields > 5 * some.size() ? list_fields<12, false>(text, marks, buffers)
                                  : list_fields<6, false>(text, marks, buffers);
}

}  // namespace
}  // namespace dovetail::catalog::csv::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dovetail::catalog::csv {

HWY_EXPORT(mark_records);
HWY_EXPORT(find_fields);

Marked mark_records(std::string_view text, const Syntax& syntax, std::vector<Marks>& marks) {
  marks.resize(std::max(marks.size(), text.size() / 64 + 1));
  return HWY_DYNAMIC_DISPATCH(mark_records)(text, syntax, marks.data());
}

Fields find_fields(std::string_view text, std::span<Marks> marks, FieldBuffers& buffers) {
  marks = marks.first(text.size() / 64 + 1);
  // The last word may also mark the start of a record that is not whole.
  const std::uint64_t present = (std::uint64_t{1} << text.size() % 64) - 1;
  marks.back().field_ends &= present;
  marks.back().record_ends &= present;
  marks.back().escapes &= present;
  return HWY_DYNAMIC_DISPATCH(find_fields)(text, marks, buffers);
}

}  // namespace dovetail::catalog::csv
#endif
