#include "catalog/query/staged_column.h"

#include <arrow/array/data.h>
#include <fast_float/fast_float.h>
#include <deque>
#include "catalog/values/instant.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

using parquet::LogicalType;
using parquet::Type;

constexpr int long_decimal_bytes = 16;

std::shared_ptr<const LogicalType> logical_type(const SqlType& type) {
  switch (type.type) {
    case ColumnType::text:
    case ColumnType::json:
      return LogicalType::String();
    case ColumnType::decimal:
      return LogicalType::Decimal(type.precision, type.scale);
    case ColumnType::date:
      return LogicalType::Date();
    case ColumnType::time:
      return LogicalType::Time(false, LogicalType::TimeUnit::MICROS);
    case ColumnType::timestamp:
      return LogicalType::Timestamp(type.zoned, LogicalType::TimeUnit::MICROS);
    default:
      return LogicalType::None();
  }
}

// Long double rounds twice, so a number that came as text is read again as a double.
double as_double(const Scalar& scalar) {
  if (!scalar.is_exact_number()) return scalar.real;
  double real = 0;
  const Value digits = spell(scalar, {ColumnType::decimal});
  fast_float::from_chars(digits.data(), digits.data() + digits.size(), real);
  return real;
}

}  // namespace

StagedColumn::StagedColumn(const ColumnProfile& profile, const CellFormat& format)
    : name_(profile.name), type_(SqlType::of(profile)), format_(format) {
  // Engines differ in which of these a sum or a rounded number is.
  const auto is_exact = [](ColumnType type) {
    return type == ColumnType::integer || type == ColumnType::decimal;
  };
  const ColumnType given = format.spelling.type;
  if (!format.is_text() && given != profile.type && !(is_exact(given) && is_exact(profile.type)))
    throw Misfit();
  const bool is_integer = type_.type == ColumnType::integer;
  for (int digit = 0; digit < (is_integer ? 9 : std::max(1, type_.precision)); ++digit)
    most_ = most_ * 10 + 9;
  least_ = -most_;
  if (is_integer && type_.precision > 9) {
    least_ = INT64_MIN;
    most_ = INT64_MAX;
  }
}

Type::type StagedColumn::physical_type() const {
  switch (type_.type) {
    case ColumnType::boolean:
      return Type::BOOLEAN;
    case ColumnType::float_:
      return format_.spelling.single_precision ? Type::FLOAT : Type::DOUBLE;
    case ColumnType::date:
      return Type::INT32;
    case ColumnType::integer:
    case ColumnType::decimal:
      if (type_.precision <= 9) return Type::INT32;
      return type_.precision <= 18 || type_.type == ColumnType::integer
                 ? Type::INT64
                 : Type::FIXED_LEN_BYTE_ARRAY;
    default:
      return is_textual(type_.type) ? Type::BYTE_ARRAY : Type::INT64;
  }
}

parquet::schema::NodePtr StagedColumn::node() const {
  const Type::type physical = physical_type();
  return parquet::schema::PrimitiveNode::Make(
      name_, parquet::Repetition::OPTIONAL, logical_type(type_), physical,
      physical == Type::FIXED_LEN_BYTE_ARRAY ? long_decimal_bytes : -1);
}

void StagedColumn::write(const arrow::ArrayData& array, parquet::ColumnWriter& writer) {
  const Cells cells = reader_.read(array, format_);
  if (is_textual(type_.type)) return write_text(array, cells, writer);
  glances_.resize(format_.is_text() && is_numeric(type_.type) ? cells.size() : 0);
  if (!glances_.empty()) glance_at(cells, glances_);
  const auto number = [this](const Scalar& scalar) { return stored(scalar); };
  switch (physical_type()) {
    case Type::BOOLEAN:
      return write_as<parquet::BooleanType>(array, cells, writer, number);
    case Type::INT32:
      return write_as<parquet::Int32Type>(array, cells, writer, number);
    case Type::INT64:
      return write_as<parquet::Int64Type>(array, cells, writer, number);
    case Type::FLOAT:
      return write_as<parquet::FloatType>(array, cells, writer, as_double);
    case Type::DOUBLE:
      return write_as<parquet::DoubleType>(array, cells, writer, as_double);
    default: {
      std::deque<UInt128> big_endian;
      write_as<parquet::FLBAType>(array, cells, writer, [&](const Scalar& scalar) {
        const UInt128& bytes = big_endian.emplace_back(std::byteswap(UInt128(stored(scalar))));
        return parquet::FixedLenByteArray(reinterpret_cast<const std::uint8_t*>(&bytes));
      });
    }
  }
}

template <class Physical, class Convert>
void StagedColumn::write_as(const arrow::ArrayData& array, const Cells& cells,
                            parquet::ColumnWriter& writer, Convert convert) {
  using Stored = Physical::c_type;
  const auto values = std::make_unique_for_overwrite<Stored[]>(cells.size());
  Stored* value = values.get();
  levels_.assign(array.length, 0);
  const bool has_nulls = std::cmp_less(cells.size(), array.length);
  for (std::size_t row = 0, index = 0; index < cells.size(); ++row) {
    if (has_nulls && array.IsNull(row)) continue;
    const Scalar scalar = meaning(cells, index++);
    if (scalar.is_placeholder()) continue;
    if (scalar.kind == Kind::text) throw Misfit();
    levels_[row] = 1;
    *value++ = static_cast<Stored>(convert(scalar));
  }
  static_cast<parquet::TypedColumnWriter<Physical>&>(writer).WriteBatch(
      array.length, levels_.data(), nullptr, values.get());
}

void StagedColumn::write_text(const arrow::ArrayData& array, const Cells& cells,
                              parquet::ColumnWriter& writer) {
  // A reader of text has checked it, while the writer of a typed file may not have.
  const bool trusted = cells.ascii || format_.layout == CellFormat::Layout::untyped ||
                       type_.type == ColumnType::binary;
  std::deque<std::string> mended;
  std::vector<parquet::ByteArray> values(cells.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string_view text = cells.text(index);
    values[index] =
        trusted || is_utf8(text) ? text : std::string_view(mended.emplace_back(valid_utf8(text)));
  }
  levels_.assign(array.length, 1);
  if (std::cmp_less(cells.size(), array.length)) {
    for (std::int64_t row = 0; row < array.length; ++row) levels_[row] = array.IsNull(row) ? 0 : 1;
  }
  static_cast<parquet::ByteArrayWriter&>(writer).WriteBatch(array.length, levels_.data(), nullptr,
                                                            values.data());
}

[[gnu::always_inline]] inline Scalar StagedColumn::meaning(const Cells& cells,
                                                           std::size_t index) const {
  if (!glances_.empty() && glances_[index].is_number()) {
    const auto [digits, scale] = glances_[index];
    return {.kind = Kind::decimal, .scale = static_cast<std::uint8_t>(scale), .digits = digits};
  }
  if (format_.is_text() && is_temporal(type_.type)) {
    if (const Scalar instant = parse_instant(cells.text(index)); instant.is_temporal())
      return instant;
  }
  return format_.meaning(cells.cells[index], cells.buffer);
}

[[gnu::always_inline]] inline Int128 StagedColumn::stored(const Scalar& scalar) const {
  if (type_.type == ColumnType::date) return floor_divide<nanos_per_day>(scalar.digits);
  if (is_temporal(type_.type)) return floor_divide<1000>(scalar.digits);
  Int128 digits = scalar.digits;
  for (int scale = scalar.scale; scale < type_.scale; ++scale) digits *= 10;
  int scale = scalar.scale;
  for (; scale > type_.scale && digits % 10 == 0; --scale) digits /= 10;
  // A table of a database may have outgrown its profile.
  if (scale > type_.scale || digits > most_ || digits < least_) throw Misfit();
  return digits;
}

}  // namespace dovetail::catalog
