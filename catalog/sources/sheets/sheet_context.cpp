#include "catalog/sources/sheets/sheet_context.h"

#include "catalog/model/failure.h"

namespace dovetail::catalog::sheets {

void SharedStrings::add(std::string_view text) {
  constexpr std::size_t most_bytes = 512 << 20;
  ends_.push_back((bytes_ += text).size());
  if (bytes_.size() + 4 * ends_.size() > most_bytes)
    throw Failure("its different texts take more than the limit of 512 MiB");
}

std::string_view SharedStrings::operator[](std::size_t index) const {
  if (index >= ends_.size())
    throw Failure("it is damaged: a cell refers to a text that is not there");
  const std::size_t start = index == 0 ? 0 : ends_[index - 1];
  return std::string_view(bytes_).substr(start, ends_[index] - start);
}

}  // namespace dovetail::catalog::sheets
