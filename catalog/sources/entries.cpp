#include "catalog/sources/entries.h"

#include "catalog/sources/collections/collection_reader.h"
#include "catalog/sources/rewrite.h"
#include "catalog/store/packing.h"
#include "catalog/values/keys.h"

namespace dovetail::catalog {

std::unique_ptr<Reader> open_entry(const Connector& connector, const Entry& entry,
                                   const ReadOptions& options) {
  ReadOptions own = options;
  own.overrides = entry.details.overrides;
  return open_rewritten(own, [&](const ReadOptions& plain) {
    return entry.parts.empty() ? connector.open(entry.locator, plain)
                               : open_parts(connector, entry.counted_parts(), plain);
  });
}

Entry as_it_is_now(const Connector& connector, Entry entry) {
  // A database gives a snapshot, however its table changes meanwhile.
  if (!entry.details.path.empty()) return entry;

  for (Part& part : std::span(entry.parts).last(entry.counted_parts().size()))
    part.fingerprint = connector.fingerprint(part.locator);
  entry.fingerprint = with_overrides(entry.parts.empty() ? connector.fingerprint(entry.locator)
                                                         : fingerprint_of(entry.counted_parts()),
                                     entry.details.overrides);
  return entry;
}

std::string fingerprint_of(std::span<const Part> parts) {
  std::string all;
  for (const Part& part : parts)
    all.append(part.locator).append(1, '\0').append(part.fingerprint).append(1, '\0');
  return std::to_string(bytes_key(all));
}

std::string with_overrides(const std::string& fingerprint, const Overrides& overrides) {
  if (overrides == Overrides()) return fingerprint;
  Packer packer;
  packer.put(overrides);
  return fingerprint + '+' + std::to_string(bytes_key(packer.bytes));
}

}  // namespace dovetail::catalog
