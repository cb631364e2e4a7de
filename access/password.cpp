#include "access/password.h"

#include <sodium.h>
#include <array>
#include <mutex>
#include <new>
#include "access/seats.h"
#include "access/start_sodium.h"

namespace dovetail::access {
namespace {

template <class Work>
bool in_turn(const Work& work) {
  static Seats seats(2);
  start_sodium();
  const std::scoped_lock seat(seats);
  return work() == 0;
}

}  // namespace

std::string hash_password(std::string_view password) {
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  const bool done = in_turn([&] {
    return crypto_pwhash_str(hash.data(), password.data(), password.size(),
                             crypto_pwhash_OPSLIMIT_INTERACTIVE,
                             crypto_pwhash_MEMLIMIT_INTERACTIVE);
  });
  if (!done) throw std::bad_alloc();
  return hash.data();
}

bool is_password(std::string_view password, const std::optional<std::string>& hash) {
  if (hash)
    return in_turn(
        [&] { return crypto_pwhash_str_verify(hash->c_str(), password.data(), password.size()); });
  hash_password(password);
  return false;
}

}  // namespace dovetail::access
