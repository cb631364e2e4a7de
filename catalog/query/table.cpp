#include "catalog/query/table.h"

#include <algorithm>

#include <limits>
#include "catalog/model/failure.h"
#include "catalog/sources/collections/entries.h"
#include "catalog/sources/databases/server.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog {
namespace {

int whole_digits(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  number = number.substr(0, number.find('.'));
  return number == "0" ? 0 : static_cast<int>(number.size());
}

SqlType exact_number_type(const ColumnProfile& column) {
  const std::string min = column.min.value_or("0");
  const std::string max = column.max.value_or("0");
  const int scale = column.numbers ? static_cast<int>(column.numbers->scale) : 0;
  const int precision = std::max(1, std::max(whole_digits(min), whole_digits(max)) + scale);
  if (precision > max_decimal_digits) return {ColumnType::float_};
  const bool fits = column.masked ? precision <= std::numeric_limits<std::int64_t>::digits10
                                  : fits_64_bits(parse_value(min).digits) &&
                                        fits_64_bits(parse_value(max).digits);
  const bool is_integer = column.type == ColumnType::integer && fits;
  return {is_integer ? ColumnType::integer : ColumnType::decimal, precision, scale};
}

}  // namespace

const ColumnProfile& Table::column(std::string_view name) const {
  const auto& columns = tagged.profile.columns;
  const auto found = std::ranges::find(columns, name, &ColumnProfile::name);
  if (found == columns.end())
    throw Conflict(entry.name + " no longer has the column " + std::string(name));
  return *found;
}

std::unique_ptr<Connector> Table::connector() const {
  if (auto server = Server::at(location, identity)) return server;
  return connect(location);
}

std::unique_ptr<Reader> Table::open(const Connector& connector, const QueryLimits& limits,
                                    const std::stop_token& stop) const {
  ReadOptions options{.view_files = view_files, .limits = limits, .stop = stop};
  options.follow(tagged.profile.reading);
  return open_entry(connector, entry, options);
}

void Table::check_unchanged() const {
  std::string now;
  try {
    now = as_it_is_now(*connect(location), entry).fingerprint;
  } catch (const Failure& failure) {
    throw Conflict(entry.name + " " + failure.what());
  }
  if (now != entry.fingerprint) throw Conflict(entry.name + " has changed since it was profiled");
}

SqlType SqlType::of(const ColumnProfile& column) {
  if (column.type == ColumnType::integer || column.type == ColumnType::decimal) {
    return exact_number_type(column);
  }
  return {
      .type = column.type,
      .zoned = column.type == ColumnType::timestamp && column.min && column.min->ends_with('Z')};
}

}  // namespace dovetail::catalog
