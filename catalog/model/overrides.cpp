#include "catalog/model/overrides.h"

#include <re2/re2.h>
#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <set>
#include "catalog/model/cell_range.h"
#include "catalog/model/failure.h"

namespace dovetail::catalog {
namespace {

bool is_one_character(const std::string& text) {
  return text.size() == 1 && text[0] > 0 && text[0] != '\n' && text[0] != '\r';
}

void check_columns(const std::vector<ColumnOverride>& columns) {
  std::set<std::string> seen;
  std::set<std::string> names;
  for (const ColumnOverride& each : columns) {
    if (!seen.insert(each.column).second)
      throw Invalid("the column " + each.column + " is named twice");
    if (each.type == ColumnType::binary || each.type == ColumnType::json)
      throw Invalid("a column cannot be retyped as binary or json");
    if (!each.name) continue;
    if (each.name->empty() || each.name->size() > 255 || each.name->contains('\0'))
      throw Invalid("a column's name has 1 to 255 bytes");
    if (!names.insert(boost::to_lower_copy(*each.name)).second)
      throw Invalid("two columns would be called " + *each.name);
  }
}

}  // namespace

Overrides Overrides::under(const Overrides& closer) const {
  Overrides result = closer;
  boost::mp11::mp_for_each<
      boost::describe::describe_members<Overrides, boost::describe::mod_public>>([&](auto member) {
    auto& setting = result.*member.pointer;
    if constexpr (requires { setting.has_value(); }) {
      if (!setting) setting = this->*member.pointer;
    }
  });
  for (const ColumnOverride& each : columns) {
    if (!std::ranges::contains(closer.columns, each.column, &ColumnOverride::column))
      result.columns.push_back(each);
  }
  return result;
}

std::optional<std::string> Overrides::catalog_name(const std::string& column) const {
  const auto found = std::ranges::find(columns, column, &ColumnOverride::column);
  if (found == columns.end()) return column;
  return found->hidden == true ? std::nullopt : std::optional(found->name.value_or(column));
}

void Overrides::check() const {
  if (delimiter && !is_one_character(*delimiter))
    throw Invalid("delimiter must be one ASCII character");
  if (quote && !quote->empty() && (!is_one_character(*quote) || quote == delimiter))
    throw Invalid("quote must be one ASCII character other than the delimiter, or empty");
  if (escape && escape != "\\" && escape != quote.value_or("\""))
    throw Invalid("escape must be a backslash, or the quote");
  if (encoding && !RE2::FullMatch(*encoding, R"([\w.:-]{1,40})"))
    throw Invalid("encoding must be a name such as windows-1252");
  if (footer_rows > 100U) throw Invalid("footer_rows is at most 100");
  if (range) CellRange::of(*range);
  check_columns(columns);
}

}  // namespace dovetail::catalog
