#include "catalog/sources/csv/row.h"

#include <algorithm>
#include <ranges>
#include "catalog/values/notation.h"
#include "catalog/values/parse.h"

namespace dovetail::catalog::csv {

Row Row::of(const Record& record) {
  Row row{.filled_size = record.filled_size()};
  row.cells.reserve(record.size());
  for (std::size_t field = 0; field < record.size(); ++field)
    row.cells.emplace_back(trimmed(record[field]));
  return row;
}

std::size_t Row::filled() const {
  return cells.size() - std::ranges::count_if(cells, &std::string::empty);
}

Family family_of(std::string_view cell) {
  const Scalar value = parse_loosely(cell);
  if (value.is_placeholder()) return Family::nothing;
  if (value.is_temporal()) return Family::instant;
  return value.is_exact_number() || value.kind == Kind::real ? Family::number : Family::text;
}

std::vector<Family> families_of(std::span<const Row> rows, std::size_t width) {
  std::vector<Family> families;
  for (std::size_t column = 0; column < width; ++column) {
    std::array<std::size_t, 4> cells{};
    for (const Row& row : rows) {
      if (column < row.cells.size()) ++cells.at(std::to_underlying(family_of(row.cells[column])));
    }
    cells.front() = 0;
    families.push_back(static_cast<Family>(std::ranges::max_element(cells) - cells.begin()));
  }
  return families;
}

std::size_t names_above_values(const Row& row, std::span<const Family> families) {
  return std::ranges::count_if(std::views::zip(row.cells, families), [](const auto& pair) {
    return std::get<1>(pair) > Family::text && family_of(std::get<0>(pair)) == Family::text;
  });
}

}  // namespace dovetail::catalog::csv
