#include "catalog/store/store.h"

#include <boost/scope/defer.hpp>
#include <utility>
#include "catalog/store/memo.h"
#include "catalog/store/migrations.h"

namespace dovetail::catalog {
namespace {

constexpr const char* in_memory = ":memory:";

// Made here to be private: SQLite gives its log the mode of this file.
std::string catalog_file_in(const StateFolder& folder) {
  const auto file = std::filesystem::absolute(folder.path() / StateFolder::catalog_file);
  if (!std::filesystem::exists(file)) folder.write(StateFolder::catalog_file, "");
  return file;
}

}  // namespace

Store::Store() : Store(std::string(in_memory)) {}

Store::Store(const StateFolder& folder) : Store(catalog_file_in(folder)) {}

Store::Store(std::string file)
    : file_(std::move(file)),
      memo_(std::make_shared<Memo>()),
      writer_(file_, Database::Mode::write) {
  writer_.script(R"(
    PRAGMA journal_mode = WAL;
    PRAGMA journal_size_limit = 67108864;
    PRAGMA synchronous = FULL;
      PRAGMA secure_delete = ON;
    PRAGMA foreign_keys = ON)");
  writer_.transact(migrate);
}

bool Store::scrub() {
  const std::scoped_lock lock(writer_mutex_);
  return writer_.value<int>("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

void Store::run_write(const Transaction& work) {
  const std::scoped_lock lock(writer_mutex_);
  writer_.transact(work);
}

void Store::run_read(const Transaction& work) {
  if (file_ == in_memory) {
    run_write(work);
    return;
  }
  const std::scoped_lock seat(reader_seats_);
  std::unique_ptr<Database> reader;
  BOOST_SCOPE_DEFER[&] {
    const std::scoped_lock lock(readers_mutex_);
    if (reader) idle_readers_.push_back(std::move(reader));
  };
  reader = take_reader();
  reader->transact(work);
}

std::unique_ptr<Database> Store::take_reader() {
  const std::scoped_lock lock(readers_mutex_);
  if (idle_readers_.empty()) return std::make_unique<Database>(file_, Database::Mode::read);
  auto reader = std::move(idle_readers_.back());
  idle_readers_.pop_back();
  return reader;
}

}  // namespace dovetail::catalog
