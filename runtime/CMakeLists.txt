add_library(troupe_runtime STATIC)
add_library(troupe::runtime ALIAS troupe_runtime)
find_path(TROUPE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(troupe_runtime SYSTEM PRIVATE ${TROUPE_XXHASH_INCLUDE_DIR})
troupe_unit(troupe_runtime HOT src/population src/store src/mail src/turn src/commit src/tick)
troupe_unit(troupe_runtime HOT src/script/vm src/script/values src/script/bindings)
troupe_unit(troupe_runtime HOT src/script/sandbox)
troupe_unit(troupe_runtime HOT src/base src/records)
troupe_unit(troupe_runtime HOT src/physics)
troupe_unit(troupe_runtime HOT src/actors src/jobs src/checkpoint)
troupe_unit(troupe_runtime COLD src/assets src/data src/pointer src/probes src/replay src/scene src/storage src/world)
troupe_unit(troupe_runtime COLD src/script/source src/script/loading)
troupe_sources(troupe_runtime src)
target_include_directories(troupe_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_compile_definitions(troupe_runtime PUBLIC $<BUILD_INTERFACE:TROUPE_DATA_FOLDER="${PROJECT_SOURCE_DIR}">
                           $<INSTALL_INTERFACE:TROUPE_DATA_FOLDER="$<INSTALL_PREFIX>/share/troupe">)
target_compile_features(troupe_runtime PUBLIC cxx_std_20)
target_compile_options(troupe_runtime PUBLIC ${troupe_same_results})
target_link_libraries(troupe_runtime PRIVATE troupe_needs::caf troupe_needs::lua tomlplusplus::tomlplusplus fmt::fmt
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:$<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>>
                      PkgConfig::TroupeZip ZLIB::ZLIB
                      troupe_needs::csv PkgConfig::TroupeFreeType PkgConfig::TroupePugiXml Threads::Threads)
if(TROUPE_SANITIZE MATCHES address)
  target_compile_options(troupe_runtime PRIVATE -O1)  # Unoptimised, the tests would take too long for CI.
  target_precompile_headers(troupe_runtime PRIVATE ${troupe_common_headers})  # The shared one is unoptimised.
else()
  troupe_precompile(troupe_runtime)
endif()
