#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>

#include "catalog/model/failure.h"
#include "catalog/sources/connector.h"
#include "tests/support/files.h"

namespace dovetail::catalog {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

Names names_in(const Listing& listing) {
  Names names;
  for (const Entry& entry : listing.entries) names.push_back(entry.name);
  return names;
}

TEST_CASE("files are named by their path, with extensions only where names would clash") {
  test::TempFolder folder;
  for (const char* name : {"a.csv", "a.parquet", "a.csv.tsv", "sales/Q1.CSV", "b.2024.csv",
                           "c.snappy.parquet", ".hidden.csv", ".git/x.csv", "notes.md"}) {
    folder.write(name, "x\n");
  }
  const Listing listing = connect(folder.path())->list();
  CHECK(names_in(listing) == Names{"a.csv", "a.csv.tsv", "a.parquet", "b.2024", "c", "sales/Q1"});
  REQUIRE(listing.skipped.size() == 1);
  CHECK(listing.skipped[0].locator == "notes.md");
  CHECK(listing.complete);
}

TEST_CASE("opening a table of a SQLite file keeps the locks that others here hold on it") {
  test::TempFolder folder;
  const fs::path file = folder.path() / "shop.db";
  sqlite3* writer = nullptr;
  sqlite3_open(file.c_str(), &writer);
  REQUIRE(sqlite3_exec(writer, "CREATE TABLE t(a); BEGIN IMMEDIATE", nullptr, nullptr, nullptr) ==
          SQLITE_OK);
  const auto source = connect(folder.path());
  CHECK(source->contents("shop.db", {}).size() == 1);
  CHECK(source->open(locator_of("shop.db", "t"), {}) != nullptr);

  const int descriptor = open(file.c_str(), O_RDWR);
  struct flock lock{.l_type = F_WRLCK};
  fcntl(descriptor, F_OFD_GETLK, &lock);
  CHECK(lock.l_type != F_UNLCK);
  close(descriptor);
  sqlite3_close(writer);
}

TEST_CASE("links are followed only to files within the root") {
  test::TempFolder folder;
  const fs::path secret = folder.write("root-not/secret.csv", "x\n1\n");
  const fs::path root = folder.write("root/real.csv", "x\n1\n").parent_path();
  fs::create_symlink("real.csv", root / "alias.csv");
  fs::create_symlink(secret, root / "out.csv");
  fs::create_symlink(secret.parent_path(), root / "outside");
  fs::create_symlink(".", root / "loop");
  fs::create_symlink("nothing", root / "broken.csv");
  REQUIRE(mkfifo((root / "pipe.csv").c_str(), 0600) == 0);

  const auto source = connect(root);
  const Listing listing = source->list();
  CHECK(names_in(listing) == Names{"alias", "real"});
  CHECK(listing.skipped.size() == 5);
  CHECK(source->open("alias.csv", {}) != nullptr);
  for (const char* locator :
       {"out.csv", "outside/secret.csv", "../root-not/secret.csv", "pipe.csv"}) {
    CHECK_THROWS_AS(source->open(locator, {}), Failure);
  }
}

TEST_CASE("a fingerprint changes with its file") {
  test::TempFolder folder;
  const auto source = connect(folder.write("a.csv", "x\n1\n"));
  const std::string before = source->list().entries.at(0).fingerprint;
  CHECK(source->list().entries.at(0).fingerprint == before);
  folder.write("a.csv", "x\n1\n2\n");
  CHECK(source->list().entries.at(0).fingerprint != before);
}

TEST_CASE("a source that is not there cannot be listed") {
  const test::TempFolder folder;
  CHECK_THROWS_AS(connect(folder.path() / "gone")->list(), Failure);
}

}  // namespace
}  // namespace dovetail::catalog
