#include "catalog/values/arrow_cells.h"

#include <arrow/array/array_base.h>
#include <arrow/array/util.h>
#include <arrow/extension_type.h>
#include <arrow/type.h>
#include <arrow/type_traits.h>
#include <arrow/util/bit_util.h>
#include <arrow/util/float16.h>
#include <arrow/util/key_value_metadata.h>
#include <limits>
#include "catalog/model/enum_names.h"
#include "catalog/model/failure.h"
#include "catalog/values/arrow_text.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

using arrow::Type;
using Layout = CellFormat::Layout;

constexpr const char* padded_mark = "dovetail.padded";
constexpr const char* untyped_mark = "dovetail.untyped";
constexpr const char* type_mark = "dovetail.type";

std::int64_t nanos_per(arrow::TimeUnit::type unit) {
  constexpr std::array<std::int64_t, 4> nanos{nanos_per_second, 1'000'000, 1000, 1};
  return nanos.at(unit);
}

CellFormat decimal_format(const arrow::DecimalType& type) {
  const bool exact =
      type.id() != Type::DECIMAL256 && type.scale() >= 0 && type.scale() <= max_decimal_digits;
  if (!exact) return {Layout::bytes, {ColumnType::text}};
  return {Layout::digits, {ColumnType::decimal}, static_cast<std::uint8_t>(type.scale())};
}

CellFormat temporal_format(ColumnType type, std::int64_t nanos, bool zoned = false) {
  return {.layout = Layout::digits, .spelling = {type, zoned}, .factor = nanos};
}

CellFormat format_of_type(const arrow::DataType& type) {
  const Type::type id = type.id();
  if (arrow::is_integer(id) || id == Type::DURATION) return {Layout::digits, {ColumnType::integer}};
  if (arrow::is_floating(id)) {
    return {Layout::real, {.type = ColumnType::float_, .single_precision = id != Type::DOUBLE}};
  }
  if (arrow::is_decimal(id)) return decimal_format(static_cast<const arrow::DecimalType&>(type));
  switch (id) {
    case Type::BOOL:
      return {Layout::digits, {ColumnType::boolean}};
    case Type::DATE32:
      return temporal_format(ColumnType::date, nanos_per_day);
    case Type::DATE64:
      return temporal_format(ColumnType::date, nanos_per(arrow::TimeUnit::MILLI));
    case Type::TIME32:
    case Type::TIME64:
      return temporal_format(ColumnType::time,
                             nanos_per(static_cast<const arrow::TimeType&>(type).unit()));
    case Type::TIMESTAMP: {
      const auto& timestamp = static_cast<const arrow::TimestampType&>(type);
      return temporal_format(ColumnType::timestamp, nanos_per(timestamp.unit()),
                             !timestamp.timezone().empty());
    }
    case Type::BINARY:
    case Type::LARGE_BINARY:
    case Type::BINARY_VIEW:
    case Type::FIXED_SIZE_BINARY:
      return {Layout::bytes, {ColumnType::binary}};

    case Type::DICTIONARY:
      return format_of_type(*static_cast<const arrow::DictionaryType&>(type).value_type());
    case Type::EXTENSION: {
      const auto& extension = static_cast<const arrow::ExtensionType&>(type);
      if (is_uuid(type)) return {Layout::bytes, {ColumnType::text}};
      if (extension.extension_name() == "arrow.json") return {Layout::bytes, {ColumnType::json}};
      return format_of_type(*extension.storage_type());
    }
    default:
      return {Layout::bytes, {arrow::is_nested(id) ? ColumnType::json : ColumnType::text}};
  }
}

Cell of_real(double real) { return {std::bit_cast<std::uint64_t>(real), 0}; }

}  // namespace

std::shared_ptr<arrow::Field> untyped_field(const std::string& name) {
  static const auto marks = arrow::key_value_metadata({padded_mark, untyped_mark}, {"", ""});
  return arrow::field(name, arrow::utf8_view(), true, marks);
}

std::shared_ptr<arrow::Field> padded_text_field(const std::string& name) {
  static const auto marks = arrow::key_value_metadata({padded_mark}, {""});
  return arrow::field(name, arrow::utf8_view(), true, marks);
}

std::shared_ptr<arrow::Field> declared_field(const std::string& name, ColumnType type) {
  const auto field = is_textual(type) ? padded_text_field(name) : untyped_field(name);
  return field->WithMergedMetadata(
      arrow::key_value_metadata({type_mark}, {std::string(name_of(type))}));
}

std::size_t mark_filled(std::span<const Cell> cells, std::uint64_t* validity) {
  std::size_t filled = 0;
  for (std::size_t first = 0; first < cells.size(); first += 64) {
    std::uint64_t word = 0;
    for (std::size_t row = std::min(first + 64, cells.size()); row > first; --row) {
      word = word * 2 + static_cast<std::uint64_t>(cells[row - 1].size() != 0);
    }
    validity[first / 64] = word;
    filled += std::popcount(word);
  }
  return cells.size() - filled;
}

std::shared_ptr<arrow::ArrayData> padded_views(std::span<const Cell> cells, std::string_view text,
                                               const void* validity, std::int64_t nulls) {
  using arrow::Buffer;
  const auto* bits = static_cast<const std::uint8_t*>(validity);
  return arrow::ArrayData::Make(
      arrow::utf8_view(), std::ssize(cells),
      {nulls > 0 ? Buffer::Wrap(bits, (cells.size() + 7) / 8) : nullptr,
       Buffer::Wrap(cells.data(), cells.size()), Buffer::Wrap(text.begin(), text.size())},
      nulls);
}

CellFormat format_of(const arrow::Field& field) {
  const auto marked = [&](const char* mark) {
    return field.metadata() && field.metadata()->Contains(mark);
  };
  CellFormat format = marked(untyped_mark) ? CellFormat{} : format_of_type(*field.type());
  format.in_place = marked(padded_mark);
  if (!marked(type_mark)) return format;
  const ColumnType type = enum_named<ColumnType>(*field.metadata()->Get(type_mark)).value();
  if (is_textual(type))
    format.spelling.type = type;
  else
    format.declared = type;
  return format;
}

Cells CellReader::read(const arrow::ArrayData& array, const CellFormat& format) {
  const std::int64_t nulls = array.GetNullCount();
  if (nulls == array.length) return {};
  Cells rows = read_rows(array, format);
  if (nulls == 0) return rows;
  // `rows` may lie in `cells_`, which then has room already and stays where it is.
  Cell* kept = room_for(array.length);
  const std::uint8_t* validity = array.buffers[0]->data();
  const std::int64_t offset = array.offset;
  std::size_t count = 0;
  for (std::int64_t row = 0; const Cell& cell : rows.cells) {
    kept[count] = cell;
    count += static_cast<std::size_t>(arrow::bit_util::GetBit(validity, offset + row++));
  }
  rows.cells = {kept, count};
  return rows;
}

Cells CellReader::read_rows(const arrow::ArrayData& array, const CellFormat& format) {
  const auto length = static_cast<std::size_t>(array.length);
  if (format.in_place) {
    const auto text = static_cast<std::string_view>(*array.buffers[2]);
    // The text of untyped columns is all in one block, which their reader has checked.
    return {{array.GetValues<Cell>(1), length},
            text.begin(),
            format.layout == Layout::bytes && is_ascii(text)};
  }
  if (array.type->id() == Type::DICTIONARY) return read_dictionary(array, format);
  const Type::type id = is_uuid(*array.type) ? Type::EXTENSION : array.type->storage_id();
  if (format.layout == Layout::bytes) {
    return id == Type::STRING || id == Type::BINARY ? read_strings(array) : read_as_text(array);
  }
  const auto whole = [](auto number) { return Cell::of_number(number); };
  switch (id) {
    case Type::BOOL: {
      Cell* cells = room_for(array.length);
      for (std::int64_t row = 0; row < array.length; ++row) {
        cells[row] = whole(arrow::bit_util::GetBit(array.buffers[1]->data(), array.offset + row));
      }
      return {{cells, length}};
    }
    case Type::UINT8:
      return read_numbers<std::uint8_t>(array, whole);
    case Type::UINT16:
      return read_numbers<std::uint16_t>(array, whole);
    case Type::UINT32:
      return read_numbers<std::uint32_t>(array, whole);
    case Type::UINT64:
      return read_numbers<std::uint64_t>(array, whole);
    case Type::INT8:
      return read_numbers<std::int8_t>(array, whole);
    case Type::INT16:
      return read_numbers<std::int16_t>(array, whole);
    case Type::DECIMAL128:
      return {{array.GetValues<Cell>(1), length}};
    case Type::HALF_FLOAT:
      return read_numbers<std::uint16_t>(array, [](std::uint16_t bits) {
        return of_real(arrow::util::Float16::FromBits(bits).ToDouble());
      });
    case Type::FLOAT:
      return read_numbers<float>(array, [](float real) { return of_real(real); });
    case Type::DOUBLE:
      return read_numbers<double>(array, [](double real) { return of_real(real); });
    default:
      return array.type->byte_width() == 4 ? read_numbers<std::int32_t>(array, whole)
                                           : read_numbers<std::int64_t>(array, whole);
  }
}

Cells CellReader::read_dictionary(const arrow::ArrayData& array, const CellFormat& format) {
  const Cells values = read_rows(*array.dictionary, format);
  dictionary_.assign(values.cells.begin(), values.cells.end());
  // The index of a null row may be anything.
  dictionary_.emplace_back();
  const auto look_up = [cells = dictionary_.data(), last = values.size()](std::size_t index) {
    return cells[std::min(index, last)];
  };
  Cells rows;
  switch (array.type->byte_width()) {
    case 1:
      rows = read_numbers<std::uint8_t>(array, look_up);
      break;
    case 2:
      rows = read_numbers<std::uint16_t>(array, look_up);
      break;
    case 4:
      rows = read_numbers<std::uint32_t>(array, look_up);
      break;
    default:
      rows = read_numbers<std::uint64_t>(array, look_up);
  }
  return {rows.cells, values.buffer, values.ascii};
}

Cells CellReader::read_strings(const arrow::ArrayData& array) {
  const auto length = static_cast<std::size_t>(array.length);
  const auto* offsets = array.GetValues<std::uint32_t>(1);
  const auto& data = array.buffers[2];
  const std::string_view bytes(data ? data->data_as<char>() : "", offsets[length]);
  const char* buffer = bytes.begin();
  if (!data || std::cmp_less(data->capacity(), bytes.size() + text_padding)) {
    buffer = text_.assign(bytes).append(text_padding, '\0').data();
  }
  Cell* cells = room_for(array.length);
  for (std::size_t row = 0; row < length; ++row) {
    cells[row].set_text(buffer, offsets[row], offsets[row + 1] - offsets[row]);
  }
  return {{cells, length}, buffer, is_ascii(bytes)};
}

Cells CellReader::read_as_text(const arrow::ArrayData& array) {
  const auto values = arrow::MakeArray(array.Copy());
  Cell* cells = room_for(array.length);
  text_.clear();
  for (std::int64_t row = 0; row < array.length; ++row) {
    const std::size_t start = text_.size();
    if (values->IsValid(row)) append_text(*values, row, text_);
    const std::size_t size = text_.size() - start;
    if (text_.size() > std::numeric_limits<std::int32_t>::max()) {
      throw Failure("a few rows of one column hold more than 2 GiB of text");
    }
    text_.append(text_padding, '\0');
    cells[row].set_text(text_.data(), start, size);
  }
  return {{cells, static_cast<std::size_t>(array.length)}, text_.data()};
}

template <class Stored, class Convert>
Cells CellReader::read_numbers(const arrow::ArrayData& array, Convert convert) {
  const std::span stored(array.GetValues<Stored>(1), static_cast<std::size_t>(array.length));
  Cell* cells = room_for(array.length);
  std::ranges::transform(stored, cells, convert);
  return {{cells, stored.size()}};
}

Cell* CellReader::room_for(std::int64_t cells) {
  cells_.resize(std::max(cells_.size(), static_cast<std::size_t>(cells) + padding_cells));
  return cells_.data();
}

}  // namespace dovetail::catalog
