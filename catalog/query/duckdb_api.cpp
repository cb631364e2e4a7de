#include "catalog/query/duckdb_api.h"

#include <dlfcn.h>

#include "catalog/model/failure.h"

namespace dovetail::catalog::duckdb_api {

void* find_function(const char* name) {
  void* library = dlopen("libduckdb.so", RTLD_LAZY | RTLD_LOCAL);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) throw Failure(std::string("DuckDB cannot be loaded: ") + dlerror());
  return function;
}

const Functions& functions() {
  static const Functions loaded;
  return loaded;
}

}  // namespace dovetail::catalog::duckdb_api
