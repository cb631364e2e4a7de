#include "profiler/tags/definitions.h"
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include "catalog/values/name_words.h"
#include "tests/support/files.h"

namespace dovetail::profiler {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("Every built-in tag is described and documented") {
  const std::string docs = test::read_file(test::project_root() / "docs/tags.md");
  REQUIRE_FALSE(built_in_tags().tags.empty());
  for (const TagDefinition& tag : built_in_tags().tags) {
    CHECK_FALSE(tag.description.empty());
    CHECK_FALSE(tag.rules.empty());
    CHECK(docs.contains('`' + tag.name + '`'));
  }
}

TEST_CASE("A faulty definition is refused with its reason") {
  const std::string tag = "[[tag]]\nname = 'sku'\n";
  const std::string rule = tag + "sensitivity = 'low'\nlength = [1, 9]\n[[tag.rule]]\n";
  CHECK(parse_tags(rule + "pattern = 'S\\d+'").tags.at(0).rules.at(0).accepts("S12"));
  CHECK_THROWS_WITH(parse_tags(tag + "oops"), ContainsSubstring("line 3"));
  CHECK_THROWS_WITH(parse_tags(tag), ContainsSubstring("sensitivity"));
  CHECK_THROWS_WITH(parse_tags(rule), ContainsSubstring("without a pattern"));
  CHECK_THROWS_WITH(parse_tags(rule + "pattern = 'a'\nvalidator = 'b'"),
                    ContainsSubstring("unknown validator"));
}

TEST_CASE("Check digits catch every wrong digit") {
  for (const auto& [name, good] :
       {std::pair("payment_card", "378282246310005"), std::pair("payment_card", "2223003122003222"),
        std::pair("iban", "DE62999999990344465116")}) {
    const Validator valid = validator_named(name);
    CHECK(valid(good));
    for (std::size_t at = 2; good[at] != 0; ++at) {
      std::string changed = good;
      for (changed[at] = '0'; changed[at] <= '9'; ++changed[at]) {
        CHECK(valid(changed) == (changed == good));
      }
    }
  }
}

TEST_CASE("The built-in patterns compile") {
  for (const TagDefinition& tag : built_in_tags().tags) {
    CAPTURE(tag.name);
    for (const TagRule& rule : tag.rules) CHECK((!rule.pattern || rule.pattern->compiled().ok()));
  }
}

TEST_CASE("Validators know what is never issued") {
  CHECK_FALSE(validator_named("payment_card")("1111111111111117"));  // Its check digit is right.
  CHECK_FALSE(validator_named("iban")("DE36000000000000000"));       // Too short for its country.
  for (const char* ssn :
       {"000-12-3456", "666-12-3456", "900-12-3456", "123-00-4567", "123-45-0000"}) {
    CHECK_FALSE(validator_named("us_ssn")(ssn));
  }
  for (const char* address : {"192.0.2.256", "192.0.2", "12:30:45", "00:00:5e:00:53:01", ""}) {
    CHECK_FALSE(validator_named("ip_address")(address));
  }
}

TEST_CASE("Names break into words") {
  using Words = std::vector<std::string>;
  CHECK(catalog::name_words("billToIPAddress_2") == Words{"bill", "to", "ip", "address", "2"});
  CHECK(catalog::name_words("ORDER ID") == Words{"order", "id"});
  CHECK(catalog::name_words("Größe1") == Words{"größe", "1"});
  CHECK(catalog::name_words(" _#").empty());
}

}  // namespace
}  // namespace dovetail::profiler
