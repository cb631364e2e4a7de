find_package(Catch2 REQUIRED)

# One program per room, so that working on a room does not wait for the rooms above it.
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC dovetail_catalog Catch2::Catch2WithMain)
target_compile_definitions(test_support PRIVATE DOVETAIL_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PUBLIC -O0)

foreach(room access catalog profiler joins daemon)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${room}/*.cpp)
  add_executable(test_${room} ${sources})
  target_link_libraries(test_${room} PRIVATE dovetail_${room} test_support)
endforeach()

# A fuzzer for each parser of ours; `make fuzz` builds and runs them. Other builds only compile them.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
if(DOVETAIL_FUZZ)
  set(catalog ${PROJECT_SOURCE_DIR}/catalog)
  file(GLOB_RECURSE parsers CONFIGURE_DEPENDS ${catalog}/values/*.cpp ${catalog}/model/cell_range.cpp
    ${catalog}/model/overrides.cpp
    ${catalog}/sources/csv/*.cpp ${catalog}/sources/input/*.cpp ${catalog}/sources/json/*.cpp
    ${catalog}/sources/nested/*.cpp ${catalog}/sources/sheets/*.cpp ${catalog}/sources/columns.cpp
    ${catalog}/sources/parallel.cpp ${catalog}/query/language/*.cpp ${catalog}/query/dialects.cpp
    ${catalog}/query/functions.cpp ${catalog}/query/sql.cpp ${catalog}/query/sql_type.cpp)
  add_library(parsers STATIC ${parsers})
  target_include_directories(parsers PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_definitions(parsers PUBLIC $<TARGET_PROPERTY:dovetail_catalog,COMPILE_DEFINITIONS>)
  target_link_libraries(parsers PUBLIC $<FILTER:$<TARGET_PROPERTY:dovetail_catalog,LINK_LIBRARIES>,EXCLUDE,^dovetail_>)
  add_custom_target(fuzzers)
  foreach(source ${fuzzers})
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE parsers -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
else()
  add_library(fuzz_objects OBJECT ${fuzzers})
  target_link_libraries(fuzz_objects PRIVATE dovetail_catalog)
endif()
