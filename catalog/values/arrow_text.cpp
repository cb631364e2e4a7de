#include "catalog/values/arrow_text.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_dict.h>
#include <arrow/array/array_nested.h>
#include <arrow/array/array_run_end.h>
#include <arrow/extension_type.h>
#include <arrow/scalar.h>
#include <arrow/util/decimal.h>
#include <arrow/util/ree_util.h>
#include <boost/json/serialize.hpp>
#include "catalog/values/parse.h"

namespace dovetail::catalog {
namespace {

using arrow::Type;

// Where the value lies if the array only refers to it, and else null.
std::pair<const arrow::Array*, std::int64_t> decoded(const arrow::Array& array, std::int64_t row) {
  if (array.type_id() == Type::DICTIONARY) {
    const auto& codes = static_cast<const arrow::DictionaryArray&>(array);
    return {codes.dictionary().get(), codes.GetValueIndex(row)};
  }
  if (array.type_id() != Type::RUN_END_ENCODED) return {};
  return {static_cast<const arrow::RunEndEncodedArray&>(array).values().get(),
          arrow::ree_util::FindPhysicalIndex(arrow::ArraySpan(*array.data()), row, array.offset())};
}

void append_json(const arrow::Array& array, std::int64_t row, std::string& out) {
  if (array.IsNull(row)) {
    out += "null";
    return;
  }
  if (const auto [values, index] = decoded(array, row); values != nullptr)
    return append_json(*values, index, out);
  const Type::type id = array.type()->storage_id();
  if (arrow::is_nested(id)) return append_text(array, row, out);
  std::string text;
  append_text(array, row, text);
  const bool bare =
      id == Type::BOOL || (arrow::is_numeric(id) && parse_value(text).kind != Kind::non_finite);
  const bool binary =
      (arrow::is_binary(id) || id == Type::BINARY_VIEW || id == Type::FIXED_SIZE_BINARY) &&
      !is_uuid(*array.type());
  out += bare ? text
              : boost::json::serialize(boost::json::string_view(
                    spell(text, binary ? ColumnType::binary : ColumnType::text)));
}

template <class List>
void append_list(const arrow::Array& array, std::int64_t row, std::string& out) {
  const auto& list = static_cast<const List&>(array);
  out += '[';
  for (std::int64_t item = 0; item < list.value_length(row); ++item) {
    if (item > 0) out += ',';
    append_json(*list.values(), list.value_offset(row) + item, out);
  }
  out += ']';
}

void append_struct(const arrow::StructArray& array, std::int64_t row, std::string& out) {
  out += '{';
  for (int field = 0; field < array.num_fields(); ++field) {
    if (field > 0) out += ',';
    out += boost::json::serialize(boost::json::string_view(array.type()->field(field)->name()));
    append_json(*array.field(field), row, out += ':');
  }
  out += '}';
}

void append_extension(const arrow::ExtensionArray& array, std::int64_t row, std::string& out) {
  if (!is_uuid(*array.type())) return append_text(*array.storage(), row, out);
  std::string bytes;
  append_text(*array.storage(), row, bytes);
  std::string hex = spell(bytes, ColumnType::binary);
  for (const std::size_t dash : {8, 13, 18, 23}) hex.insert(dash, 1, '-');
  out += hex;
}

template <class Binary>
void append_bytes(const arrow::Array& array, std::int64_t row, std::string& out) {
  out += static_cast<const Binary&>(array).GetView(row);
}

// Arrow's own spelling has an exponent where the number is small.
template <class Decimal>
void append_decimal(const arrow::Array& array, std::int64_t row, std::string& out) {
  const Decimal digits(static_cast<const arrow::FixedSizeBinaryArray&>(array).GetValue(row));
  const int scale = static_cast<const arrow::DecimalType&>(*array.type()).scale();
  out += scale >= 0 ? spell_decimal(digits.ToIntegerString(), scale) : digits.ToString(scale);
}

}  // namespace

bool is_uuid(const arrow::DataType& type) {
  return type.id() == Type::EXTENSION &&
         static_cast<const arrow::ExtensionType&>(type).extension_name() == "arrow.uuid";
}

void append_text(const arrow::Array& array, std::int64_t row, std::string& out) {
  if (const auto [values, index] = decoded(array, row); values != nullptr)
    return append_text(*values, index, out);
  switch (array.type_id()) {
    case Type::STRING:
    case Type::BINARY:
      return append_bytes<arrow::BinaryArray>(array, row, out);
    case Type::LARGE_STRING:
    case Type::LARGE_BINARY:
      return append_bytes<arrow::LargeBinaryArray>(array, row, out);
    case Type::STRING_VIEW:
    case Type::BINARY_VIEW:
      return append_bytes<arrow::BinaryViewArray>(array, row, out);
    case Type::FIXED_SIZE_BINARY:
      return append_bytes<arrow::FixedSizeBinaryArray>(array, row, out);
    case Type::LIST:
    case Type::MAP:
      return append_list<arrow::ListArray>(array, row, out);
    case Type::LARGE_LIST:
      return append_list<arrow::LargeListArray>(array, row, out);
    case Type::FIXED_SIZE_LIST:
      return append_list<arrow::FixedSizeListArray>(array, row, out);
    case Type::LIST_VIEW:
      return append_list<arrow::ListViewArray>(array, row, out);
    case Type::LARGE_LIST_VIEW:
      return append_list<arrow::LargeListViewArray>(array, row, out);
    case Type::DECIMAL32:
      return append_decimal<arrow::Decimal32>(array, row, out);
    case Type::DECIMAL64:
      return append_decimal<arrow::Decimal64>(array, row, out);
    case Type::DECIMAL128:
      return append_decimal<arrow::Decimal128>(array, row, out);
    case Type::DECIMAL256:
      return append_decimal<arrow::Decimal256>(array, row, out);
    case Type::STRUCT:
      return append_struct(static_cast<const arrow::StructArray&>(array), row, out);
    case Type::EXTENSION:
      return append_extension(static_cast<const arrow::ExtensionArray&>(array), row, out);
    default:
      if (const auto scalar = array.GetScalar(row); scalar.ok()) out += (*scalar)->ToString();
  }
}

}  // namespace dovetail::catalog
