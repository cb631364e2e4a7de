#include <boost/describe/enum.hpp>
#include "daemon/http/call.h"
#include "daemon/http/routes.h"
#include "daemon/jobs/queue.h"
#include "daemon/jobs/workshop.h"
#include "daemon/json/care.h"
#include "daemon/json/documents.h"
#include "daemon/json/overrides.h"

namespace dovetail::daemon {
namespace {

using catalog::FindingId;

BOOST_DEFINE_FIXED_ENUM_CLASS(Which, std::uint8_t, open, all)

Response history(const Call& call) {
  const auto guarded = call.gate.care().history(call.resource());
  return respond_with(call.gate.reveal(guarded));
}

Response purge(const Call& call) {
  call.services.workshop.erase(call.gate.care().purge(call.resource()));
  return {.status = Status::no_content};
}

Response list_findings(const Call& call) {
  const auto resource = call.resource_parameter();
  return respond_with(call.gate.care().findings(
      {call.choice<Which>("state") == Which::all, call.choice<catalog::FindingKind>("kind"),
       call.text("source"), resource},
      call.page<FindingId>()));
}

Response acknowledge(const Call& call) {
  return respond_with(call.gate.care().acknowledge(id_from<FindingId>(call.id, "finding")));
}

Response carry_over(const Call& call) {
  return respond_with(call.gate.care().carry_over(id_from<FindingId>(call.id, "finding")));
}

Response show_overrides(const Call& call) {
  return respond_with(call.gate.care().overrides(call.resource()));
}

Response set_overrides(const Call& call) {
  return respond_queued(
      call, call.gate.care().set_overrides(call.resource(), overrides_from(call.request.body)));
}

}  // namespace

std::vector<Route> care_routes() {
  return {
      {"GET",
       "/resources/{id}/history",
       "Shows how a resource has changed",
       history,
       {.answer = "History"}},
      {"DELETE", "/resources/{id}/values",
       "Purges a resource's values, and keeps what people wrote", purge},
      {"GET",
       "/resources/{id}/overrides",
       "Shows how people have said to read a resource",
       show_overrides,
       {.answer = "Overrides"}},
      {"PUT",
       "/resources/{id}/overrides",
       "Replaces that, and profiles it again",
       set_overrides,
       {.body = R"({"delimiter": ",", "columns": [{"column": "COLUMN", "hidden": false}]})",
        .answer = "Job"}},
      {"GET",
       "/findings",
       "Lists findings, the newest first",
       list_findings,
       {.query = "state=all&kind=renamed&source=SOURCE&resource=ID",
        .is_list = true,
        .answer = "Finding[]"}},
      {"POST", "/findings/{id}/acknowledge", "Acknowledges a finding", acknowledge},
      {"POST", "/findings/{id}/carry-over", "Gives what was renamed all that people said of it",
       carry_over},
  };
}

}  // namespace dovetail::daemon
