#include "catalog/sources/columns.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <numeric>
#include <unordered_map>
#include "catalog/model/column_names.h"
#include "catalog/model/failure.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {

std::vector<std::string> usable_column_names(std::vector<std::string> names) {
  if (names.size() > max_columns) {
    throw Failure("it has " + std::to_string(names.size()) + " columns, and the limit is " +
                  std::to_string(max_columns));
  }
  // From each name in use to the last suffix that was tried on it.
  std::unordered_map<std::string, int> taken;
  const auto claim = [&](const std::string& name) {
    return taken.try_emplace(boost::to_lower_copy(name), 1).second;
  };
  // Names that need no change come first, so that a made-up name never displaces one.
  std::vector<std::size_t> unnamed;
  for (std::size_t i = 0; i < names.size(); ++i) {
    names[i] = valid_utf8(names[i]);
    if (names[i].empty() || !claim(names[i])) unnamed.push_back(i);
  }
  for (const std::size_t i : unnamed) {
    const std::string stem = names[i].empty() ? numbered_column(i) : names[i];
    for (names[i] = stem; !claim(names[i]);) {
      names[i] = stem + '_' + std::to_string(++taken[boost::to_lower_copy(stem)]);
    }
  }
  return names;
}

std::vector<int> select_columns(const std::vector<std::string>& names,
                                const std::vector<std::string>& wanted) {
  std::vector<int> positions(wanted.empty() ? names.size() : 0);
  std::ranges::iota(positions, 0);
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw Failure("a column is gone since the last profile");
    positions.push_back(static_cast<int>(found - names.begin()));
  }
  return positions;
}

}  // namespace dovetail::catalog
