#include "daemon/client/query_options.h"

namespace dovetail::daemon {

using Takes = Parameter::Takes;

std::vector<Parameter> with_query(std::vector<Parameter> parameters) {
  parameters.insert(
      parameters.end(),
      {{"--column", "An expression to show, perhaps with AS NAME (default: all columns)",
        Takes::many},
       {"--filter", "A condition on the rows"},
       {"--group-by", "A column, or such as month(day)", Takes::many},
       {"--measure", "Such as sum(total)", Takes::many},
       {"--having", "A condition on the groups"},
       {"--order-by", "An expression, perhaps with DESC", Takes::many},
       {"--distinct", "Each different row once", Takes::nothing},
       {"--limit", "The most rows, or 0 for all"}});
  return parameters;
}

json::object query_from(const Invocation& call, json::object query) {
  for (const auto& [option, field] : {std::pair("--column", "columns"),
                                      {"--group-by", "group_by"},
                                      {"--measure", "measures"},
                                      {"--order-by", "order_by"}}) {
    if (call.has(option)) query[field] = call.texts(option);
  }
  if (call.has("--filter")) query["filter"] = call.one("--filter");
  if (call.has("--having")) query["having"] = call.one("--having");
  if (call.has("--distinct")) query["distinct"] = true;
  if (call.has("--limit")) query["limit"] = call.number("--limit");
  return query;
}

}  // namespace dovetail::daemon
