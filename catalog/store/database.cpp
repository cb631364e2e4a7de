#include "catalog/store/database.h"

#include <sqlite3.h>

namespace dovetail::catalog {
namespace {

constexpr int busy_timeout_ms = 10'000;

// SQLite's messages name tables and constraints, never bound values.
void check(sqlite3* connection, int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  throw StoreFailure(std::string("the catalog's store failed: ") + sqlite3_errmsg(connection));
}

void check(sqlite3_stmt* statement, int status) { check(sqlite3_db_handle(statement), status); }

// SQLite takes a null pointer for NULL, and an empty view may hold one.
const char* start_of(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

}  // namespace

void Rows::Finalize::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Rows::~Rows() {
  sqlite3_reset(statement_.get());
  sqlite3_clear_bindings(statement_.get());
  slot_ = std::move(statement_);
}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  check(statement_.get(), status);
  return status == SQLITE_ROW;
}

void Rows::bind_integer(int parameter, std::int64_t value) {
  check(statement_.get(), sqlite3_bind_int64(statement_.get(), parameter, value));
}

void Rows::bind_real(int parameter, double value) {
  check(statement_.get(), sqlite3_bind_double(statement_.get(), parameter, value));
}

void Rows::bind_text(int parameter, std::string_view value) {
  check(statement_.get(), sqlite3_bind_text64(statement_.get(), parameter, start_of(value),
                                              value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int parameter, Blob value) {
  check(statement_.get(), sqlite3_bind_blob64(statement_.get(), parameter, start_of(value.bytes),
                                              value.bytes.size(), SQLITE_TRANSIENT));
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Rows::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string_view Rows::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }

Database::Database(const std::string& file, Mode mode) {
  // Counting memory takes a lock that all connections share.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

  const int access = mode == Mode::write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  sqlite3* connection = nullptr;
  const int status =
      sqlite3_open_v2(file.c_str(), &connection, access | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check(connection, status);
  sqlite3_busy_timeout(connection, busy_timeout_ms);
  // Otherwise SQLite prepares some statements anew for each set of arguments.
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_QPSG, 1, nullptr);
  script("PRAGMA temp_store = MEMORY");
}

void Database::script(const std::string& sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::transact(const std::function<void(Database&)>& work) {
  run("BEGIN");
  try {
    work(*this);
    run("COMMIT");
  } catch (...) {
    // Some errors, such as a full disk, have rolled back already.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

// The slot is empty while its statement is borrowed, so a nested use prepares another.
Rows::Statement& Database::prepared(std::string_view sql) {
  auto slot = statements_.find(sql);
  if (slot == statements_.end()) slot = statements_.emplace(sql, nullptr).first;
  if (!slot->second) {
    sqlite3_stmt* statement = nullptr;
    check(connection_.get(), sqlite3_prepare_v3(connection_.get(), slot->first.c_str(), -1,
                                                SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    slot->second.reset(statement);
  }
  return slot->second;
}

std::int64_t Database::changes() const { return sqlite3_changes64(connection_.get()); }

}  // namespace dovetail::catalog
