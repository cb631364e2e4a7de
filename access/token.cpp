#include "access/token.h"

#include <sodium.h>
#include <array>
#include "access/start_sodium.h"

namespace dovetail::access {
namespace {

using Bytes = std::array<unsigned char, 32>;

std::string to_hex(const Bytes& bytes) {
  std::array<char, (2 * sizeof(Bytes)) + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), bytes.data(), bytes.size());
}

}  // namespace

std::string new_token() {
  start_sodium();
  Bytes secret{};
  randombytes_buf(secret.data(), secret.size());
  return "dvt_" + to_hex(secret);  // The prefix lets secret scanners know it.
}

std::string hash_token(std::string_view token) {
  start_sodium();
  Bytes hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(token.data()),
                     token.size(), nullptr, 0);
  return to_hex(hash);
}

}  // namespace dovetail::access
