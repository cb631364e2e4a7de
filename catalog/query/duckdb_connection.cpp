#include "catalog/query/duckdb_connection.h"

#include <arrow/c/abi.h>
#include <arrow/c/bridge.h>
#include <arrow/record_batch.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "catalog/model/failure.h"
#include "catalog/query/duckdb_api.h"
#include "catalog/values/utf8.h"

namespace dovetail::catalog {
namespace {

namespace api = duckdb_api;
using api::Functions;
using api::Owned;
using api::State;
using OwnedError = Owned<api::Error*, &Functions::destroy_error>;

std::string mebibytes(std::uint64_t bytes) { return std::to_string(bytes >> 20) + " MiB"; }

// DuckDB begins a message with its kind. Only some kinds are sure to quote no cell.
std::string explain(const char* error, const QueryLimits& limits) {
  const std::string_view message = error != nullptr ? error : "";
  const std::size_t end = message.find(" Error: ");
  const std::string_view kind = message.substr(0, end == std::string_view::npos ? 0 : end);
  if (kind.ends_with("Out of Memory")) {
    return "the query needs more than its " + mebibytes(limits.memory_bytes) + " of memory and " +
           mebibytes(limits.spill_bytes) + " of disk";
  }
  if (kind.ends_with("Permission")) return "the query reads a file that it may not";
  if (kind.ends_with("IO") || kind.ends_with("Catalog") || kind.ends_with("Binder")) {
    return valid_utf8(message.substr(0, message.find('\n')));
  }
  const bool plain = !kind.empty() && kind.size() < 40;
  return plain ? "the query failed with DuckDB's " + valid_utf8(kind) + " Error"
               : "the query failed";
}

std::string new_spill_folder(const QueryLimits& limits) {
  static std::atomic<std::uint64_t> count = 0;
  return limits.spill_folder.empty() ? "" : limits.spill_folder + '/' + std::to_string(++count);
}

Owned<api::Config*, &Functions::destroy_config> config_for(const DuckDbOptions& options,
                                                           const std::string& spill_folder) {
  const Functions& duckdb = api::functions();
  Owned<api::Config*, &Functions::destroy_config> config;
  duckdb.create_config(&config.handle);
  const auto set = [&](const char* name, const std::string& value) {
    if (duckdb.set_config(config.handle, name, value.c_str()) != State::success)
      throw Failure(std::string("DuckDB refuses the value of its setting ") + name);
  };
  if (!options.file.empty() && !options.writable) set("access_mode", "read_only");
  set("autoinstall_known_extensions", "false");
  set("autoload_known_extensions", "false");
  set("threads", std::to_string(options.limits.threads));
  set("memory_limit", std::to_string(options.limits.memory_bytes) + "B");
  set("temp_directory", spill_folder);
  set("max_temp_directory_size", std::to_string(options.limits.spill_bytes) + "B");
  return config;
}

// Null if a type has no like in Arrow.
std::shared_ptr<arrow::Schema> schema_of(api::Result& result, api::ArrowOptions* options) {
  const Functions& duckdb = api::functions();
  std::vector<Owned<api::Type*, &Functions::destroy_type>> owned;
  std::vector<api::Type*> types;
  std::vector<const char*> names;
  for (std::uint64_t column = 0; column < duckdb.column_count(&result); ++column) {
    types.push_back(owned.emplace_back(duckdb.column_type(&result, column)).handle);
    names.push_back(duckdb.column_name(&result, column));
  }
  ArrowSchema schema{};
  const OwnedError error(
      duckdb.arrow_schema(options, types.data(), names.data(), names.size(), &schema));
  return error.handle != nullptr ? nullptr : arrow::ImportSchema(&schema).ValueOr(nullptr);
}

}  // namespace

struct DuckDb::Connection::Handles {
  Owned<api::Database*, &Functions::close> database;
  Owned<api::Connection*, &Functions::disconnect> connection;
};

DuckDb::Connection::Connection(DuckDbOptions options)
    : options_(std::move(options)),
      spill_folder_(new_spill_folder(options_.limits)),
      handles_(std::make_unique<Handles>()) {
  const Functions& duckdb = api::functions();
  api::Database*& database = handles_->database.handle;
  std::unique_ptr<char, void (*)(void*)> error(nullptr, duckdb.free);
  const State opened =
      duckdb.open(options_.file.empty() ? ":memory:" : options_.file.c_str(), &database,
                  config_for(options_, spill_folder_).handle, std::out_ptr(error));
  if (opened != State::success ||
      duckdb.connect(database, &handles_->connection.handle) != State::success)
    throw Failure(explain(error.get(), options_.limits));
}

DuckDb::Connection::~Connection() {
  // While an exception is under way on its thread, DuckDB frees a query without stopping its tasks.
  std::thread([this] { handles_.reset(); }).join();
  std::error_code ignored;
  if (!spill_folder_.empty()) std::filesystem::remove_all(spill_folder_, ignored);
}

struct DuckDb::Connection::Statement::Running {
  Owned<api::Prepared*, &Functions::destroy_prepared> prepared;
  Owned<api::Result, &Functions::destroy_result> result;
  Owned<api::ArrowOptions*, &Functions::destroy_arrow_options> arrow_options;
  std::shared_ptr<arrow::Schema> schema;
  std::atomic<bool> timed_out = false;
  std::jthread watchdog;  // Last, so that it ends before the statement does.

  void watch(const std::stop_token& finished, const Connection& connection) {
    const DuckDbOptions& options = connection.options_;
    std::mutex mutex;
    std::condition_variable_any changed;
    const std::stop_callback wake(options.stop, [&] {
      const std::scoped_lock lock(mutex);
      changed.notify_all();
    });
    std::unique_lock lock(mutex);
    const bool stopped = changed.wait_for(lock, finished, options.limits.time,
                                          [&] { return options.stop.stop_requested(); });
    timed_out = !stopped && !finished.stop_requested();
    // DuckDB forgets an interruption that comes just before a statement starts.
    while (!finished.stop_requested()) {
      api::functions().interrupt(connection.handles_->connection.handle);
      changed.wait_for(lock, finished, std::chrono::milliseconds(20), [] { return false; });
    }
  }
};

DuckDb::Connection::Statement::Statement(std::shared_ptr<Connection> connection,
                                         const std::string& sql)
    : connection_(std::move(connection)), running_(std::make_unique<Running>()) {
  if (connection_->options_.stop.stop_requested()) throw Cancelled();
  running_->watchdog =
      std::jthread([&running = *running_, &watched = *connection_](
                       const std::stop_token& finished) { running.watch(finished, watched); });
  const Functions& duckdb = api::functions();
  api::Prepared*& prepared = running_->prepared.handle;
  api::Result& result = running_->result.handle;
  if (duckdb.prepare(connection_->handles_->connection.handle, sql.c_str(), &prepared) !=
      State::success)
    fail(duckdb.prepare_error(prepared));
  if (duckdb.execute(prepared, &result) != State::success) fail(duckdb.result_error(&result));
  running_->arrow_options.handle = duckdb.arrow_options(&result);
  running_->schema = schema_of(result, running_->arrow_options.handle);
  if (!running_->schema) fail();
}

DuckDb::Connection::Statement::~Statement() = default;

std::shared_ptr<arrow::Schema> DuckDb::Connection::Statement::schema() const {
  return running_->schema;
}

std::shared_ptr<arrow::RecordBatch> DuckDb::Connection::Statement::next() {
  const Functions& duckdb = api::functions();
  api::Result& result = running_->result.handle;
  const Owned<api::Chunk*, &Functions::destroy_chunk> chunk(duckdb.fetch_chunk(result));
  if (const char* error = duckdb.result_error(&result)) fail(error);
  // An interrupted stream may look as if it had ended.
  if (running_->timed_out || connection_->options_.stop.stop_requested()) fail();
  if (chunk.handle == nullptr) return nullptr;

  ArrowArray array{};
  const OwnedError error(duckdb.arrow_array(running_->arrow_options.handle, chunk.handle, &array));
  if (error.handle != nullptr) fail();
  auto batch = arrow::ImportRecordBatch(&array, running_->schema);
  if (!batch.ok()) fail();
  return *std::move(batch);
}

void DuckDb::Connection::Statement::fail(const char* message) const {
  const DuckDbOptions& options = connection_->options_;
  if (options.stop.stop_requested()) throw Cancelled();
  if (running_->timed_out) {
    throw Failure("the query took longer than its " + std::to_string(options.limits.time.count()) +
                  " seconds");
  }
  throw Failure(explain(message, options.limits));
}

}  // namespace dovetail::catalog
