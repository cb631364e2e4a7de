#include "catalog/gate/caller.h"

#include <map>
#include "catalog/sources/connector.h"
#include "catalog/sources/file_identity.h"
#include "catalog/store/memo.h"
#include "catalog/store/sources.h"
#include "catalog/store/store.h"

namespace dovetail::catalog {
namespace {

// An identity that a source does not know may read nothing there.
access::Policy::SourceCheck source_check(Database& database, const std::string& name) {
  if (name.empty()) return nullptr;
  std::map<std::string, std::shared_ptr<const Connector>> connectors;
  for (const Source& source : list_sources(database))
    connectors[source.name] = connect(source.location);
  return [identity = NativeIdentity{name, FileIdentity::named(name)},
          connectors](const access::Target& target) {
    const auto connector = connectors.find(target.source);
    return connector != connectors.end() && connector->second->allows(identity, target.locator);
  };
}

}  // namespace

Caller Caller::with(Store& store, access::Policy policy) {
  return {&store, std::move(policy), std::make_shared<FolderMatcher>(), std::make_shared<Levels>()};
}

std::optional<Caller> Caller::named(Store& store, Database& database, const std::string& user) {
  const auto viewer = store.memo().viewer(database, user);
  if (!viewer) return std::nullopt;
  return Caller{&store,
                {viewer->rules, source_check(database, viewer->native_identity)},
                viewer->folders,
                viewer->levels,
                user,
                viewer->native_identity};
}

}  // namespace dovetail::catalog
