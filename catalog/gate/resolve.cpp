#include "catalog/gate/resolve.h"

#include <algorithm>
#include <ranges>
#include "catalog/gate/browse.h"
#include "catalog/gate/refusals.h"
#include "catalog/model/failure.h"
#include "catalog/model/ids.h"
#include "catalog/values/text.h"

namespace dovetail::catalog {
namespace {

using access::ResourceId;
using Resources = std::vector<Resource>;

std::string full_name(const Resource& resource) { return resource.source + ':' + resource.name; }

// Those of the first way to read the reference that finds any.
Resources candidates_for(Sight& sight, const std::string& reference,
                         std::optional<ResourceKind> kind) {
  Resources found;
  const auto add = [&](const Resource& resource) {
    if (resource.kind == kind.value_or(resource.kind)) found.push_back(resource);
  };
  const auto add_all = [&](const ResourceFilter& filter) {
    std::ranges::for_each(browse(sight, filter, {}).items, add);
  };
  // What people can choose comes last, so that it cannot lead a command to another resource.
  if (const auto id = parse_id<ResourceId>(reference); id && sight.sees(*id))
    add(sight.resource(*id));
  if (found.empty()) add_all({.name = reference});
  if (const auto colon = reference.find(':'); found.empty() && colon != std::string::npos)
    add_all({.name = reference.substr(colon + 1), .source = reference.substr(0, colon)});
  if (!found.empty()) return found;
  for (const ResourceId id : sight.published_as(reference)) add(sight.resource(id));
  return found;
}

// Keeps those that fit, if any do.
void prefer(Resources& found, const std::function<bool(const Resource&)>& fits) {
  if (std::ranges::any_of(found, fits)) std::erase_if(found, std::not_fn(fits));
}

}  // namespace

ResourceId resolve(Sight& sight, const std::string& reference, std::optional<ResourceKind> kind) {
  Resources found = candidates_for(sight, reference, kind);
  prefer(found, [](const Resource& each) { return each.status != ResourceStatus::missing; });
  prefer(found, [&](const Resource& each) {
    return each.name == reference || full_name(each) == reference;
  });
  prefer(found, [](const Resource& each) { return each.kind == ResourceKind::table; });
  if (found.empty())
    throw NotFound(kind == ResourceKind::data_object ? "data object"
                   : kind == ResourceKind::derived   ? "view"
                                                     : "resource");
  constexpr std::size_t most_named = 10;
  if (found.size() > 1)
    throw Invalid("the name could be any of: " +
                  listed(found | std::views::take(most_named), ", ", full_name) +
                  (found.size() > most_named ? " and more" : ""));
  return found.front().id;
}

}  // namespace dovetail::catalog
