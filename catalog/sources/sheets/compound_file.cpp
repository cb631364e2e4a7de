#include "catalog/sources/sheets/compound_file.h"

#include <boost/algorithm/string/predicate.hpp>
#include <vector>
#include "catalog/model/failure.h"

namespace dovetail::catalog::sheets {
namespace {

constexpr std::uint32_t last_sector = 0xFFFF'FFFA;  // Higher numbers end a chain.
constexpr std::size_t header_bytes = 512;
constexpr std::size_t entry_bytes = 128;

// Sectors, and for each the number of the next in its chain.
struct Volume {
  std::string_view sectors;
  std::size_t sector_bytes = 0;
  std::string next;

  // Some writers cut the last one short.
  [[nodiscard]] std::string_view sector(std::uint32_t number) const {
    if (number * sector_bytes >= sectors.size()) fail_as_damaged();
    return sectors.substr(number * sector_bytes, sector_bytes);
  }

  [[nodiscard]] std::string chain(std::uint32_t first, std::size_t most_bytes = SIZE_MAX) const {
    std::string bytes;
    for (std::uint32_t number = first; number <= last_sector && bytes.size() < most_bytes;
         number = number_at<std::uint32_t>(next, 4UL * number)) {
      bytes += sector(number);
      if (bytes.size() > sectors.size()) fail_as_damaged();  // It runs in a circle.
    }
    bytes.resize(std::min(bytes.size(), most_bytes));
    return bytes;
  }
};

// The header lists the first sectors of the allocation table, and a chain of lists the rest.
Volume volume_of(std::string_view file) {
  const auto shift = number_at<std::uint16_t>(file, 30);
  if ((shift != 9 && shift != 12) || file.size() < 2UL << shift) fail_as_damaged();
  Volume volume{file.substr(1UL << shift), 1UL << shift};
  std::size_t left = number_at<std::uint32_t>(file, 44);
  if (left * volume.sector_bytes > file.size()) fail_as_damaged();
  std::string_view list = file.substr(76, header_bytes - 76);
  for (auto more = number_at<std::uint32_t>(file, 68); left > 0; --left, list.remove_prefix(4)) {
    if (list.empty()) {
      list = volume.sector(more);
      more = number_at<std::uint32_t>(list, volume.sector_bytes - 4);
      list.remove_suffix(4);
    }
    volume.next += volume.sector(number_at<std::uint32_t>(list, 0));
  }
  return volume;
}

// Of the directory.
struct Item {
  std::string name;  // The low byte of each character.
  std::uint32_t left = 0;
  std::uint32_t right = 0;
  std::uint32_t child = 0;
  std::uint32_t start = 0;
  std::uint32_t bytes = 0;

  static Item at(std::string_view directory, std::size_t index) {
    const auto field = [&](std::size_t offset) {
      return number_at<std::uint32_t>(directory, index * entry_bytes + offset);
    };
    Item item{"", field(68), field(72), field(76), field(116), field(120)};
    for (std::size_t offset = 0; offset < 64 && (field(offset) & 0xFFFF) != 0; offset += 2)
      item.name += static_cast<char>(field(offset));
    return item;
  }
};

// An embedded workbook has streams of the same names further down.
std::optional<Item> find_child(std::string_view directory, const Item& parent,
                               std::string_view name) {
  std::vector<std::uint32_t> waiting{parent.child};
  for (std::size_t index = 0; index < waiting.size(); ++index) {
    if (waiting[index] > last_sector) continue;
    if (waiting.size() > directory.size()) fail_as_damaged();
    Item item = Item::at(directory, waiting[index]);
    if (boost::iequals(item.name, name)) return item;
    waiting.insert(waiting.end(), {item.left, item.right});
  }
  return std::nullopt;
}

}  // namespace

void fail_as_damaged() { throw Failure("it is damaged, or was cut short"); }

std::optional<std::string> stream_in(std::string_view file, std::string_view name) {
  const Volume volume = volume_of(file);
  const std::string directory = volume.chain(number_at<std::uint32_t>(file, 48));
  const Item root = Item::at(directory, 0);
  const auto item = find_child(directory, root, name);
  if (!item) return std::nullopt;
  if (item->bytes >= number_at<std::uint32_t>(file, 56))
    return volume.chain(item->start, item->bytes);
  // Small streams share the root's, in sectors of their own.
  const std::string shared = volume.chain(root.start, root.bytes);
  return Volume{shared, 64, volume.chain(number_at<std::uint32_t>(file, 60))}.chain(item->start,
                                                                                    item->bytes);
}

}  // namespace dovetail::catalog::sheets
