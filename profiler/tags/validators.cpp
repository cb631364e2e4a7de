#include "profiler/tags/validators.h"

#include <arpa/inet.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cctype>
#include <initializer_list>
#include <iterator>
#include <ranges>
#include <string>
#include <utility>
#include <vector>
#include "catalog/values/text.h"
#include "profiler/tags/word_lists.h"

namespace dovetail::profiler {

using catalog::is_digit;

namespace {

std::string digits_of(std::string_view value) {
  std::string digits;
  std::ranges::copy_if(value, std::back_inserter(digits), is_digit);
  return digits;
}

// E.164 allows 15 digits. An extension is not counted.
bool is_phone(std::string_view value) {
  const auto digits = std::ranges::count_if(value.substr(0, value.find_first_of("xXeE")), is_digit);
  return digits >= 7 && digits <= 15;
}

bool passes_luhn(std::string_view digits) {
  int sum = 0;
  for (std::size_t from_end = 0; from_end < digits.size(); ++from_end) {
    const int digit = digits[digits.size() - 1 - from_end] - '0';
    sum += from_end % 2 == 0 ? digit : digit * 2 % 10 + digit / 5;
  }
  return sum % 10 == 0;
}

struct Issuer {
  std::string_view first_prefix;
  std::string_view last_prefix;
  std::size_t fewest_digits;
  std::size_t most_digits;
};

constexpr auto issuers = std::to_array<Issuer>({
    {"2200", "2720", 16, 16},  // Mir, Mastercard.
    {"30", "30", 14, 19},      // Diners Club.
    {"34", "34", 15, 15},      // American Express.
    {"3528", "3589", 16, 19},  // JCB.
    {"36", "36", 14, 19},      // Diners Club.
    {"37", "37", 15, 15},      // American Express.
    {"38", "39", 14, 19},      // Diners Club.
    {"4", "4", 13, 13},        // Visa.
    {"4", "6", 16, 19},        // Visa, Mastercard, Maestro, Discover, UnionPay, RuPay.
});

bool is_payment_card(std::string_view value) {
  const std::string digits = digits_of(value);
  const auto issued = [&](const Issuer& issuer) {
    const auto prefix = std::string_view(digits).substr(0, issuer.first_prefix.size());
    return digits.size() >= issuer.fewest_digits && digits.size() <= issuer.most_digits &&
           prefix >= issuer.first_prefix && prefix <= issuer.last_prefix;
  };
  return std::ranges::any_of(issuers, issued) && passes_luhn(digits);
}

// Each country, followed by the length of its IBANs.
constexpr std::string_view iban_lengths =
    "AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BI27 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DJ27 "
    "DK18 DO28 EE20 EG29 ES24 FI18 FK18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HN28 HR21 HU28 "
    "IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 LY25 MC27 MD24 ME22 "
    "MK19 MN20 MR27 MT31 MU30 NI28 NL18 NO15 OM23 PK24 PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24 "
    "SC31 SD18 SE24 SI19 SK24 SM27 SO23 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20 YE30 ";

bool is_iban(std::string_view value) {
  std::string iban;
  for (const unsigned char c : value) {
    if (std::isalnum(c)) iban += static_cast<char>(std::toupper(c));
  }
  if (iban.size() < 15) return false;
  if (!iban_lengths.contains(iban.substr(0, 2) + std::to_string(iban.size()) + ' ')) return false;
  std::ranges::rotate(iban, iban.begin() + 4);
  int remainder = 0;
  for (const char c : iban) {
    remainder = (is_digit(c) ? remainder * 10 + (c - '0') : remainder * 100 + (c - 'A' + 10)) % 97;
  }
  return remainder == 1;
}

// No area is 000, 666 or above 899, and no group or serial is all zeros.
bool is_us_ssn(std::string_view value) {
  const std::string digits = digits_of(value);
  return digits.size() == 9 && !digits.starts_with("000") && !digits.starts_with("666") &&
         !digits.starts_with('9') && digits.substr(3, 2) != "00" && !digits.ends_with("0000");
}

using Address = std::array<unsigned char, sizeof(in6_addr)>;

bool parse_address(int family, std::string_view value, Address& address) {
  return inet_pton(family, std::string(value).c_str(), address.data()) == 1;
}

bool is_ip_address(std::string_view value) {
  Address address{};
  return parse_address(value.contains(':') ? AF_INET6 : AF_INET, value, address);
}

// `2.4.1.0` is a valid address, but outside the private 10.0.0.0/8 it is more likely a version.
bool is_ip_address_unlike_version(std::string_view value) {
  Address address{};
  if (!parse_address(AF_INET, value, address)) return is_ip_address(value);
  return address[0] == 10 || std::max({address[0], address[1], address[2]}) >= 32;
}

int weighted_sum(std::string_view digits, std::initializer_list<int> weights) {
  int sum = 0;
  for (const auto [digit, weight] : std::views::zip(digits, weights)) sum += (digit - '0') * weight;
  return sum;
}

bool is_br_cpf(std::string_view value) {
  const std::string digits = digits_of(value);
  return digits.size() == 11 &&
         weighted_sum(digits, {10, 9, 8, 7, 6, 5, 4, 3, 2}) * 10 % 11 % 10 == digits[9] - '0' &&
         weighted_sum(digits, {11, 10, 9, 8, 7, 6, 5, 4, 3, 2}) * 10 % 11 % 10 == digits[10] - '0';
}

bool is_ca_sin(std::string_view value) {
  const std::string digits = digits_of(value);
  return digits.size() == 9 && passes_luhn(digits);
}

bool is_cn_resident_id(std::string_view value) {
  const int sum = weighted_sum(value, {7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2});
  return value.size() == 18 && digits_of(value).size() >= 17 && sum >= 0 &&
         std::string_view("10X98765432")[sum % 11] ==
             std::toupper(static_cast<unsigned char>(value.back()));
}

// A foreigner's number begins with X, Y or Z for 0, 1 or 2.
bool is_es_dni(std::string_view value) {
  std::string digits = digits_of(value);
  if (digits.size() == 7 && value[0] >= 'X' && value[0] <= 'Z')
    digits.insert(0, std::to_string(value[0] - 'X'));
  return digits.size() == 8 &&
         std::string_view("TRWAGMYFPDXBNJZSQVHLCKE")[std::stoi(digits) % 23] == value.back();
}

bool is_nl_bsn(std::string_view value) {
  std::string digits = digits_of(value);
  if (digits.size() == 8) digits.insert(0, "0");
  return digits.size() == 9 && weighted_sum(digits, {9, 8, 7, 6, 5, 4, 3, 2, -1}) % 11 == 0;
}

bool is_pl_pesel(std::string_view value) {
  const std::string digits = digits_of(value);
  return digits.size() == 11 && weighted_sum(digits, {1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1}) % 10 == 0;
}

bool is_uk_nhs(std::string_view value) {
  const std::string digits = digits_of(value);
  return digits.size() == 10 && weighted_sum(digits, {10, 9, 8, 7, 6, 5, 4, 3, 2, 1}) % 11 == 0;
}

bool is_swift_bic(std::string_view value) {
  return value.size() >= 8 && is_listed(WordList::country_code, value.substr(4, 2));
}

// The ninth character checks the others, in North America at least.
bool is_vin(std::string_view value) {
  if (value.size() != 17) return false;
  std::string digits;
  for (const char c : value) {
    digits += c >= 'A' && c <= 'Z' ? std::string_view("12345678012345070923456789")[c - 'A'] : c;
  }
  const int sum = weighted_sum(digits, {8, 7, 6, 5, 4, 3, 2, 10, 0, 9, 8, 7, 6, 5, 4, 3, 2}) % 11;
  return value[8] == (sum == 10 ? 'X' : '0' + sum);
}

// A known first name leads, or follows the last name. Titles and initials are left aside.
bool is_person_name(std::string_view value) {
  std::vector<std::string> words;
  boost::split(words, value, boost::is_any_of(" ,"), boost::token_compress_on);
  std::erase_if(words, [](const std::string& word) { return word.ends_with('.'); });
  if (words.size() < 2 || is_listed(WordList::city, value) || is_listed(WordList::state, value))
    return false;
  if (value.contains(',') && is_listed(WordList::first_name, words[1])) return true;
  return is_listed(WordList::first_name, words[0]) ||
         (is_listed(WordList::last_name, words[0]) && is_listed(WordList::first_name, words[1]));
}

constexpr auto validators = std::to_array<std::pair<std::string_view, Validator>>({
    {"iban", is_iban},
    {"ip_address", is_ip_address},
    {"ip_address_unlike_version", is_ip_address_unlike_version},
    {"payment_card", is_payment_card},
    {"phone", is_phone},
    {"us_ssn", is_us_ssn},
    {"br_cpf", is_br_cpf},
    {"ca_sin", is_ca_sin},
    {"cn_resident_id", is_cn_resident_id},
    {"es_dni", is_es_dni},
    {"nl_bsn", is_nl_bsn},
    {"pl_pesel", is_pl_pesel},
    {"uk_nhs", is_uk_nhs},
    {"swift_bic", is_swift_bic},
    {"vin", is_vin},
    {"person_name", is_person_name},
});

}  // namespace

Validator validator_named(std::string_view name) {
  for (const auto& [known, validator] : validators) {
    if (known == name) return validator;
  }
  return nullptr;
}

}  // namespace dovetail::profiler
