#include "joins/objects/naming.h"

#include <re2/re2.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <format>
#include "catalog/model/failure.h"
#include "catalog/values/keys.h"

namespace dovetail::joins {
namespace {

constexpr std::size_t longest_name = 63;  // As in PostgreSQL.

constexpr std::array reserved_names{
    "default", "dovetail", "information_schema", "main", "pg_catalog", "public", "system", "temp"};

}  // namespace

std::string plain_name(std::string_view name) {
  constexpr std::size_t longest = 56;  // Leaves room for a number.
  std::string plain = boost::to_lower_copy(std::string(name.substr(0, longest)));
  const auto is_other = [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); };
  std::ranges::replace_if(plain, is_other, '_');
  return plain;
}

std::string portable_name(const std::string& name) {
  static const RE2 harmless("[A-Za-z0-9_./-]+");
  return RE2::FullMatch(name, harmless)
             ? name
             : std::format("{}_{:06x}", plain_name(name), catalog::bytes_key(name) >> 40);
}

void check_object_name(std::string_view name) {
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  const auto is_allowed = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_';
  };
  if (name.empty() || !is_letter(name.front()))
    throw catalog::Invalid("a name begins with a letter from A to Z");
  if (name.contains('.')) throw catalog::Invalid("a name has no dots");
  if (!std::ranges::all_of(name, is_allowed)) {
    throw catalog::Invalid("a name holds only letters from A to Z, digits, - and _");
  }
  if (name.size() > longest_name) throw catalog::Invalid("a name has at most 63 characters");
  const auto is_same = [&](const char* reserved) { return boost::iequals(name, reserved); };
  if (std::ranges::any_of(reserved_names, is_same) || boost::istarts_with(name, "sqlite_")) {
    throw catalog::Invalid("the name " + std::string(name) + " is reserved");
  }
}

}  // namespace dovetail::joins
