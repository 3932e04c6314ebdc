cmake_minimum_required(VERSION 3.25)
project(Troupe VERSION 0.1.0 LANGUAGES CXX)

option(TROUPE_APP "Build the window, the games and the command line, as well as the runtime" ON)
option(TROUPE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_UNITY "Compile each folder as one unit" ON)
option(TROUPE_STRICT "Treat warnings as errors" OFF)
set(TROUPE_SANITIZE "" CACHE STRING "What to pass to -fsanitize=")

if(TROUPE_SANITIZE)
  add_compile_options(-fsanitize=${TROUPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)  # clang 14 cannot do that for coroutines.
  add_link_options(-fsanitize=${TROUPE_SANITIZE})
  add_compile_definitions(TROUPE_SANITIZED _GLIBCXX_ASSERTIONS)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(config/package/runtime-needs.cmake)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)
if(TROUPE_APP)
  include(config/package/app-needs.cmake)
  find_package(CLI11 REQUIRED)
endif()

# Gives a target every .cpp under the folders, and the project's warnings. With unity builds on, each folder is one
# translation unit, which saves parsing the same headers again and lets the compiler inline across a folder.
function(troupe_sources target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$")
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TROUPE_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> $<$<BOOL:${TROUPE_STRICT}>:-Werror>
                         -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endfunction()

# Parsing these is a third of the build. The build that compiles each file alone also shows a missing include.
function(troupe_precompile target)
  if(TROUPE_UNITY)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <future> <set> <fmt/format.h>
                              <troupe/scene.hpp> <troupe/troupe.hpp> <troupe/world.hpp> ${ARGN})
  endif()
endfunction()

add_subdirectory(runtime)
if(TROUPE_APP)
  add_subdirectory(objects)
  add_subdirectory(app)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(config/package/install.cmake)
endif()
if(TROUPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
