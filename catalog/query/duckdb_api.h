#pragma once

#include <array>
#include <cstdint>
#include <utility>

struct ArrowArray;
struct ArrowSchema;

// The part of DuckDB's C API that we call, since its package has no headers. Its ADBC driver would
// need none, but reads the message of a failed query after it has freed it.
namespace dovetail::catalog::duckdb_api {

struct ArrowOptions;
struct Chunk;
struct Config;
struct Connection;
struct Database;
struct Error;
struct Prepared;
struct Type;

struct Result {
  std::array<std::uint64_t, 3> counts;
  std::array<void*, 3> parts;
};

enum class State : int { success, error };

// Loads the library at the first call, which spares the runs that make no query. Throws Failure.
void* find_function(const char* name);

template <class Signature>
class Function {
 public:
  explicit Function(const char* name) : call_(reinterpret_cast<Signature*>(find_function(name))) {}
  operator Signature*() const { return call_; }

 private:
  Signature* call_;
};

struct Functions {
  Function<State(Config**)> create_config{"duckdb_create_config"};
  Function<State(Config*, const char*, const char*)> set_config{"duckdb_set_config"};
  Function<void(Config**)> destroy_config{"duckdb_destroy_config"};

  Function<State(const char*, Database**, Config*, char**)> open{"duckdb_open_ext"};
  Function<void(void*)> free{"duckdb_free"};
  Function<void(Database**)> close{"duckdb_close"};

  Function<State(Database*, Connection**)> connect{"duckdb_connect"};
  Function<void(Connection*)> interrupt{"duckdb_interrupt"};
  Function<void(Connection**)> disconnect{"duckdb_disconnect"};

  Function<State(Connection*, const char*, Prepared**)> prepare{"duckdb_prepare"};
  Function<const char*(Prepared*)> prepare_error{"duckdb_prepare_error"};
  Function<void(Prepared**)> destroy_prepared{"duckdb_destroy_prepare"};

  Function<State(Prepared*, Result*)> execute{"duckdb_execute_prepared_streaming"};
  Function<const char*(Result*)> result_error{"duckdb_result_error"};
  Function<void(Result*)> destroy_result{"duckdb_destroy_result"};

  Function<std::uint64_t(Result*)> column_count{"duckdb_column_count"};
  Function<const char*(Result*, std::uint64_t)> column_name{"duckdb_column_name"};
  Function<Type*(Result*, std::uint64_t)> column_type{"duckdb_column_logical_type"};
  Function<void(Type**)> destroy_type{"duckdb_destroy_logical_type"};

  Function<Chunk*(Result)> fetch_chunk{"duckdb_fetch_chunk"};
  Function<void(Chunk**)> destroy_chunk{"duckdb_destroy_data_chunk"};

  Function<ArrowOptions*(Result*)> arrow_options{"duckdb_result_get_arrow_options"};
  Function<void(ArrowOptions**)> destroy_arrow_options{"duckdb_destroy_arrow_options"};
  Function<Error*(ArrowOptions*, Type**, const char**, std::uint64_t, ArrowSchema*)> arrow_schema{
      "duckdb_to_arrow_schema"};
  Function<Error*(ArrowOptions*, Chunk*, ArrowArray*)> arrow_array{"duckdb_data_chunk_to_arrow"};
  Function<void(Error**)> destroy_error{"duckdb_destroy_error_data"};
};

const Functions& functions();

// A handle that is destroyed with this object. DuckDB passes over an empty one.
template <class Handle, Function<void(Handle*)> Functions::* Destroy>
class Owned {
 public:
  explicit Owned(Handle from = {}) : handle(from) {}
  Owned(Owned&& other) noexcept : handle(std::exchange(other.handle, {})) {}
  ~Owned() { destroy_(&handle); }

  Handle handle;

 private:
  void (*destroy_)(Handle*) = functions().*Destroy;
};

}  // namespace dovetail::catalog::duckdb_api
