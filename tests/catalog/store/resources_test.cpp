#include <catch2/catch_test_macros.hpp>
#include <random>
#include "catalog/gate/gate.h"
#include "catalog/store/joins.h"
#include "catalog/store/notes.h"
#include "catalog/store/search.h"
#include "tests/catalog/store/filled_store.h"
#include "tests/support/policies.h"

namespace dovetail::catalog {
namespace {

using Names = std::vector<std::string>;
using test::FilledStore;

Names search(FilledStore& filled, std::string_view text) {
  Names names;
  const Gate gate(filled.store, test::reader_of({"shop"}));
  for (const Resource& resource : gate.resources({.text = std::string(text)}).items)
    names.push_back(resource.name);
  return names;
}

void describe(FilledStore& filled, const std::string& name, std::string_view text) {
  filled.store.write([&](auto& database) { save_description(database, filled.id(name), text); });
}

TEST_CASE("a resource is missing only after a complete listing, and comes back whole") {
  FilledStore filled;
  filled.list("shop", {"customers"});
  CHECK(filled.find("customers").status == ResourceStatus::pending);
  filled.profile("customers", {"contact"});
  describe(filled, "customers", "Who buys");

  filled.list("shop", {}, false);
  filled.store.write([](Database& database) { record_outage(database, "shop", "not mounted"); });
  CHECK(filled.find("customers").status == ResourceStatus::ok);
  filled.list("shop", {});
  CHECK(filled.find("customers").status == ResourceStatus::missing);

  filled.list("shop", {"customers"});
  const Resource back = filled.find("customers");
  CHECK(back.status == ResourceStatus::ok);
  CHECK(back.description == "Who buys");
  CHECK(back.sensitivity == Sensitivity::medium);
}

TEST_CASE("a resource's id depends on its source and locator alone") {
  FilledStore alone;
  FilledStore crowded;
  alone.list("shop", {"orders"});
  crowded.list("shop", {"customers", "orders"});
  CHECK(alone.id("orders") == crowded.id("orders"));
  crowded.list("depot", {"orders"});
  CHECK(alone.id("orders") != crowded.id("orders"));
}

TEST_CASE("joins await inference after a change, and only then") {
  FilledStore filled;
  filled.list("shop", {"orders"});
  CHECK(filled.store.read(any_awaiting_joins));
  filled.store.write([](Database& database) { save_suggested_joins(database, {}); });
  filled.list("shop", {"orders"});
  CHECK_FALSE(filled.store.read(any_awaiting_joins));
  filled.list("shop", {});
  CHECK(filled.store.read(any_awaiting_joins));
}

TEST_CASE("search finds names however they are spelled, descriptions and tags") {
  FilledStore filled;
  filled.list("shop", {"sales/orders", "people", "Cafés", "web"});
  filled.profile("sales/orders", {"OrderId", "customer_id"});
  filled.profile("people", {"contact", "last order", "customer_name", "id"});
  filled.profile("web", {"HTTPStatus", "line2"});
  describe(filled, "Cafés", "Où l'on déjeune,\nwith \"quotes\".");

  CHECK(search(filled, "id") == Names{"people", "sales/orders"});
  for (const auto* text : {"custId", "order-id", "orderid", "CUSTOMER_ID", "\"customerid\""}) {
    CHECK(search(filled, text) == Names{"sales/orders"});
  }
  CHECK(search(filled, "order") == Names{"sales/orders", "people"});
  CHECK(search(filled, "order email") == Names{"people"});
  CHECK(search(filled, "status line") == Names{"web"});
  CHECK(search(filled, "cafe dejeune \"quotes") == Names{"Cafés"});
  CHECK(search(filled, "orders OR people").empty());

  filled.profile("people", {"id"});
  CHECK(search(filled, "email").empty());
}

TEST_CASE("no text is query syntax") {
  FilledStore filled;
  filled.list("shop", {"orders"});
  const Names pieces = {"\"",
                        "'",
                        "*",
                        "(",
                        ")",
                        ":",
                        "-",
                        "+",
                        "^",
                        "{",
                        " ",
                        "NOT",
                        "NEAR",
                        "a",
                        "name",
                        "—",
                        "é",
                        "7",
                        std::string(1, 0)};
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text;
    for (auto count = random() % 7; count > 0; --count) text += pieces[random() % pieces.size()];
    CAPTURE(text);
    REQUIRE(search(filled, text).empty());
  }
}

}  // namespace
}  // namespace dovetail::catalog
