#pragma once

#include <Poco/Net/HTTPClientSession.h>
#include <Poco/URI.h>
#include <memory>

namespace dovetail::catalog {

// It trusts `trusted_authorities()`. Throws Failure or
// Poco::Exception.
std::unique_ptr<Poco::Net::HTTPClientSession> session_for(const Poco::URI& uri);

}  // namespace dovetail::catalog
