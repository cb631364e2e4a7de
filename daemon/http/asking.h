#pragma once

#include "daemon/http/body.h"
#include "daemon/http/call.h"
#include "joins/shaping/datasets.h"
#include "joins/shaping/inquiry.h"

namespace dovetail::daemon {

// A query that a caller asks of a resource. It waits for its turn, and holds that while it lives.
struct Asking {
  Asking(const Call& call, access::ResourceId id, const catalog::Query& query);

  catalog::Recipe recipe;
  std::shared_ptr<void> turn;
  joins::Datasets datasets;
  joins::Inquiry inquiry;
};

catalog::Query query_from(const Body& body, std::uint64_t usual_limit = 0);

// Of a saved filter, a dimension or a publication.
std::string friendly_name(std::string name);

}  // namespace dovetail::daemon
