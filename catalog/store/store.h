#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>
#include "access/seats.h"
#include "catalog/store/database.h"
#include "catalog/store/state_folder.h"

namespace dovetail::catalog {

class Memo;

// The catalog's SQLite file. Safe to share between threads. The other files of this folder hold the
// functions to call inside `read` and `write`, which must not be nested.
class Store {
 public:
  // In memory: it leaves nothing behind, and reads take turns with writes.
  Store();

  // In the folder, which must outlive it. Throws Failure if a newer version wrote it.
  explicit Store(const StateFolder& folder);

  // Calls `work(Database&)` on one snapshot, which never waits for a write.
  template <class Work>
  auto read(const Work& work) {
    return with_result(&Store::run_read, work);
  }

  // Calls `work(Database&)` in one transaction, which is on disk when this returns.
  template <class Work>
  auto write(const Work& work) {
    return with_result(&Store::run_write, work);
  }

  // Empties the write-ahead log, which holds what was deleted. Waits a while for readers, and
  // returns false if one stays.
  [[nodiscard]] bool scrub();

  [[nodiscard]] Memo& memo() const { return *memo_; }

 private:
  using Transaction = std::function<void(Database&)>;
  static constexpr int most_readers = 16;

  template <class Work>
  auto with_result(void (Store::*run)(const Transaction&), const Work& work) {
    using Outcome = std::invoke_result_t<Work, Database&>;
    if constexpr (std::is_void_v<Outcome>) {
      (this->*run)(work);
    } else {
      std::optional<Outcome> result;
      (this->*run)([&](Database& database) { result.emplace(work(database)); });
      return std::move(result).value();
    }
  }

  explicit Store(std::string file);
  void run_read(const Transaction& work);
  void run_write(const Transaction& work);
  std::unique_ptr<Database> take_reader();

  std::string file_;
  std::shared_ptr<Memo> memo_;
  std::mutex writer_mutex_;
  Database writer_;  // Closed last, so that it can fold the log into the file.
  access::Seats reader_seats_{most_readers};
  std::mutex readers_mutex_;
  std::vector<std::unique_ptr<Database>> idle_readers_;
};

}  // namespace dovetail::catalog
