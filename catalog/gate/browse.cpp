#include "catalog/gate/browse.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include "catalog/store/memo.h"
#include "catalog/store/search.h"
#include "catalog/store/value_search.h"

namespace dovetail::catalog {
namespace {

using access::Level;
using access::ResourceId;

// The directory, with what the caller may see of it.
class Shelf {
 public:
  explicit Shelf(Sight& sight)
      : policy_(sight.caller.policy),
        directory_(sight.caller.store->memo().directory(sight.database)) {
    if (!policy_.asks_sources()) levels_ = sight.caller.levels->in(directory_, policy_);
  }

  [[nodiscard]] std::size_t size() const { return directory_->cards().size(); }
  [[nodiscard]] const Card& card(std::size_t position) const {
    return *directory_->cards()[position];
  }
  [[nodiscard]] Level level(std::size_t position) const {
    return levels_ ? (*levels_)[position] : policy_.decide(card(position).target).level;
  }

  [[nodiscard]] std::optional<std::size_t> position_if_visible(ResourceId id) const {
    const auto position = directory_->position_of(id);
    return position && level(*position) != Level::hidden ? position : std::nullopt;
  }

 private:
  const access::Policy& policy_;
  std::shared_ptr<const Directory> directory_;
  std::shared_ptr<const std::vector<Level>> levels_;
};

bool goes_by(const std::string& name, const std::string& wanted) {
  if (!boost::iends_with(name, wanted)) return false;
  return name.size() == wanted.size() ||
         std::string_view("/.").contains(name[name.size() - wanted.size() - 1]);
}

bool passes(const Card& card, const ResourceFilter& filter) {
  const access::Target& target = card.target;
  return (!filter.kind || filter.kind == card.kind) &&
         (!filter.source || filter.source == target.source) &&
         (!filter.sensitivity || filter.sensitivity == target.sensitivity) &&
         (!filter.path || card.name.starts_with(*filter.path)) &&
         (!filter.name || goes_by(card.name, *filter.name)) &&
         (!filter.folder || filter.folder == target.source ||
          std::ranges::contains(target.folders, *filter.folder)) &&
         (!filter.tag || std::ranges::contains(target.tags, *filter.tag)) &&
         (!filter.member ||
          std::ranges::contains(target.members, *filter.member, &access::Target::resource));
}

// Less is earlier.
struct Rank {
  bool lacks_key = false;
  std::int64_t number = 0;
  std::int64_t position = 0;

  auto operator<=>(const Rank&) const = default;
};

class Query {
 public:
  Query(Sight& sight, const ResourceFilter& filter)
      : shelf(sight), database_(sight.database), filter_(filter) {}

  const Shelf shelf;

  // Shows the position of each that passes, in no order, less the test by value.
  template <class Visit>
  void each(const Visit& visit) {
    if (!filter_.text) {
      for (std::size_t position = 0; position < shelf.size(); ++position) {
        if (admits(position)) visit(position);
      }
      return;
    }
    for (const ResourceId id : find_matches(database_, *filter_.text, SearchIn::everything)) {
      const auto position = shelf.position_if_visible(id);
      if (position && admits(*position) && may_match(*position)) visit(*position);
    }
  }

  // Shows those that follow `after` in order, until `visit` returns false.
  void in_order(std::optional<std::size_t> after, const Visitor<std::size_t>& visit) {
    if (!filter_.text && !filter_.order && !filter_.descending) {
      for (std::size_t position = after ? *after + 1 : 0; position < shelf.size(); ++position) {
        if (admits(position) && !visit(position)) return;
      }
      return;
    }
    if (filter_.text && !filter_.order)
      named_ = find_matches(database_, *filter_.text, SearchIn::names);
    std::vector<std::pair<Rank, std::size_t>> heap;
    const auto later = [this](const auto& a, const auto& b) { return is_before(b, a); };
    const auto last_seen = after.transform(
        [this](std::size_t position) { return std::pair(rank_of(position), position); });
    each([&](std::size_t position) {
      if (const std::pair ranked(rank_of(position), position);
          !last_seen || is_before(*last_seen, ranked))
        heap.push_back(ranked);
    });
    for (std::ranges::make_heap(heap, later); !heap.empty() && visit(heap.front().second);
         heap.pop_back())
      std::ranges::pop_heap(heap, later);
  }

 private:
  [[nodiscard]] bool admits(std::size_t position) const {
    return shelf.level(position) >= (filter_.value ? Level::data : Level::metadata) &&
           passes(shelf.card(position), filter_);
  }

  bool may_match(std::size_t position) {
    const access::Target& target = shelf.card(position).target;
    if (!target.names_are_data || shelf.level(position) == Level::data) return true;
    if (!by_metadata_) by_metadata_ = find_matches(database_, *filter_.text, SearchIn::metadata);
    return std::ranges::binary_search(*by_metadata_, target.resource);
  }

  [[nodiscard]] Rank rank_of(std::size_t position) const {
    const Card& card = shelf.card(position);
    const std::int64_t sign = filter_.descending ? -1 : 1;
    const auto rank = [&](bool lacks_key, std::uint64_t number) {
      return Rank{lacks_key, lacks_key ? 0 : sign * static_cast<std::int64_t>(number),
                  sign * static_cast<std::int64_t>(position)};
    };
    if (filter_.order == ResourceOrder::size)
      return rank(shelf.level(position) != Level::data, card.bytes);
    if (filter_.order == ResourceOrder::rows)
      return rank(shelf.level(position) != Level::data || !card.rows, card.rows.value_or(0));
    if (filter_.order == ResourceOrder::columns)
      return rank(card.kind != ResourceKind::table && shelf.level(position) != Level::data,
                  card.columns);
    if (filter_.order || !filter_.text) return rank(false, 0);
    return rank(false,
                card.name.size() +
                    (std::ranges::binary_search(named_, card.target.resource) ? 0 : 1 << 20));
  }

  // By `name`, the last part of the name counts; by `schema`, what comes before it.
  [[nodiscard]] bool is_before(const std::pair<Rank, std::size_t>& a,
                               const std::pair<Rank, std::size_t>& b) const {
    if (filter_.order != ResourceOrder::name && filter_.order != ResourceOrder::schema)
      return a < b;
    const auto key = [&](std::size_t position) {
      const std::string_view name = shelf.card(position).name;
      const std::size_t cut = name.find_last_of(name.contains('/') ? '/' : '.') + 1;
      return filter_.order == ResourceOrder::name ? name.substr(name.contains('/') ? cut : 0)
                                                  : name.substr(0, cut);
    };
    const auto order = key(a.second) <=> key(b.second);
    return order == 0 ? a < b : (order < 0) != filter_.descending;
  }

  Database& database_;
  const ResourceFilter& filter_;
  std::vector<ResourceId> named_;
  std::optional<std::vector<ResourceId>> by_metadata_;
};

}  // namespace

Page<ListedResource> browse(Sight& sight, const ResourceFilter& filter,
                            const PageRequest<ResourceId>& request) {
  Query query(sight, filter);
  const auto after =
      request.after.and_then([&](ResourceId id) { return query.shelf.position_if_visible(id); });
  if (request.after && !after) throw UnknownCursor();
  Page<ListedResource> page;
  query.in_order(after, [&](std::size_t position) {
    const Card& card = query.shelf.card(position);
    const ResourceId id = card.target.resource;
    ListedResource::Facts facts{card.bytes, card.rows};
    if (filter.value) facts.matching_columns = columns_holding(sight.database, id, *filter.value);
    // The directory may be newer than the snapshot.
    if ((filter.value && facts.matching_columns.empty()) || !sight.sees(id)) return true;
    return fill(page, request.limit, {sight.resource(id), {std::move(facts), {sight.target(id)}}});
  });
  return page;
}

Facets count_facets(Sight& sight, const ResourceFilter& filter) {
  Facets facets;
  std::array counts{&facets.counts["source"],      &facets.counts["folder"],
                    &facets.counts["kind"],        &facets.counts["tag"],
                    &facets.counts["sensitivity"], &facets.counts["path"]};
  const auto count = [&](std::size_t facet, std::string_view value) {
    const auto found = counts.at(facet)->find(value);
    ++(found != counts.at(facet)->end() ? found->second : (*counts.at(facet))[std::string(value)]);
  };
  Query query(sight, filter);
  query.each([&](std::size_t position) {
    const Card& card = query.shelf.card(position);
    if (filter.value &&
        columns_holding(sight.database, card.target.resource, *filter.value).empty())
      return;
    ++facets.total;
    count(0, card.target.source);
    for (const std::string& folder : card.target.folders) count(1, folder);
    count(2, name_of(card.kind));
    for (const std::string& tag : card.target.tags) count(3, tag);
    count(4, name_of(card.target.sensitivity));
    const std::size_t end =
        card.name.find(card.name.contains('/') ? '/' : '.', filter.path.value_or("").size());
    if (end != std::string::npos) count(5, std::string_view(card.name).substr(0, end + 1));
  });
  return facets;
}

void visit_visible(Sight& sight, const std::function<void(const Card&, Level)>& visit) {
  const Shelf shelf(sight);
  for (std::size_t position = 0; position < shelf.size(); ++position) {
    if (const Level level = shelf.level(position); level != Level::hidden)
      visit(shelf.card(position), level);
  }
}

}  // namespace dovetail::catalog
