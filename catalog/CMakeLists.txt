dovetail_room(catalog
  dovetail_access
  Arrow::arrow_shared
  Boost::json
  FastFloat::fast_float
  hwy::hwy
  Parquet::parquet_shared
  Poco::NetSSL
  re2::re2
  simdjson::simdjson
  simdutf::simdutf
  yaml-cpp::yaml-cpp
  ${CMAKE_DL_LIBS}
  ${expat_LIBRARY}
  ${iconv_LIBRARY}
  ${mariadb_LIBRARY}
  ${orc_LIBRARY}
  ${pq_LIBRARY}
  ${sqlite3_LIBRARY}
  ${uchardet_LIBRARY}
  ${zip_LIBRARY})

dovetail_hot(values sources/csv sources/json sources/nested sources/parquet)

# Instruction sets that add nothing to our loops, or whose vectors have no fixed size. Highway's
# plain C++ fallback needs vectors of 16 bytes too.
set(unused_targets
  HWY_AVX10_2 HWY_AVX3_SPR HWY_AVX3_ZEN4 HWY_AVX3_DL HWY_SSSE3 HWY_ALL_SVE HWY_RVV HWY_SCALAR)
list(JOIN unused_targets "+" unused_targets)
target_compile_definitions(dovetail_catalog PUBLIC
  "HWY_DISABLED_TARGETS=(${unused_targets})" HWY_BROKEN_EMU128=0)
