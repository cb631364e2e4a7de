#include "daemon/http/asking.h"

#include <algorithm>
#include "daemon/http/services.h"
#include "daemon/jobs/workshop.h"

namespace dovetail::daemon {
namespace {

std::shared_ptr<void> take_turn(Services& services) {
  if (!services.queries.try_acquire_for(std::chrono::seconds(30)))
    throw Refusal("four queries are running already; try again when one has ended",
                  Status::unavailable);
  return {nullptr, [&services](void*) { services.queries.release(); }};
}

joins::Inquiry inquiry_for(const Call& call, Asking& asking, access::ResourceId id,
                           const catalog::Query& query) try {
  return {asking.recipe, asking.datasets.of(id), query, call.services.workshop.engine,
          call.services.stop};
} catch (const catalog::Conflict&) {
  if (asking.recipe.names_hidden_inputs)
    throw catalog::Conflict("it cannot be read until it and its inputs are profiled");
  throw;
}

}  // namespace

Asking::Asking(const Call& call, access::ResourceId id, const catalog::Query& query)
    : recipe(call.gate.reveal(call.gate.shapes().recipe({&id, 1}))),
      turn(take_turn(call.services)),
      datasets(recipe),
      inquiry(inquiry_for(call, *this, id, query)) {}

catalog::Query query_from(const Body& body, std::uint64_t usual_limit) {
  constexpr std::size_t most_items = 20'000;
  body.allow_only(
      {"columns", "filter", "group_by", "measures", "having", "order_by", "distinct", "limit"});
  catalog::Query query{
      body.texts("columns"),        body.text("filter", ""),
      body.texts("group_by"),       body.texts("measures"),
      body.text("having", ""),      body.texts("order_by"),
      body.flag("distinct", false), body.has("limit") ? body.number("limit") : usual_limit};
  if (query.columns.size() + query.group_by.size() + query.measures.size() + query.order_by.size() >
      most_items)
    throw Refusal("a query may have up to 20,000 expressions");
  return query;
}

std::string friendly_name(std::string name) {
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '/'; };
  if (name.empty() || name.size() > 200 || std::ranges::any_of(name, is_unfit))
    throw Refusal("a name has 1 to 200 bytes, and no slash or control character");
  return name;
}

}  // namespace dovetail::daemon
