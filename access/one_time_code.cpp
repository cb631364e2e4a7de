#include "access/one_time_code.h"

#include "access/token.h"

namespace dovetail::access {

std::string OneTimeCode::issue() {
  const std::scoped_lock lock(mutex_);
  std::string code = new_token();
  hash_ = hash_token(code);
  end_ = std::chrono::steady_clock::now() + std::chrono::minutes(15);
  return code;
}

bool OneTimeCode::redeem(std::string_view code) {
  const std::scoped_lock lock(mutex_);
  if (std::chrono::steady_clock::now() > end_ || hash_token(code) != hash_) return false;
  hash_.clear();
  return true;
}

}  // namespace dovetail::access
