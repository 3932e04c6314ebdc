# The runtime takes only two files, so that it needs no window or network library. The rest is the app's. Each is
# compiled alone, because the systems' headers define macros with everyday names.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${system})
  message(FATAL_ERROR "Troupe runs on Linux and Windows. For ${CMAKE_SYSTEM_NAME}, os/${system} is yet to be written.")
endif()
target_sources(troupe_runtime PRIVATE ${system}/files.cpp ${system}/search.cpp)
target_include_directories(troupe_runtime PRIVATE ${PROJECT_SOURCE_DIR})
if(NOT TROUPE_APP)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ${system}/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(files|search)\\.cpp$")
target_sources(troupe_app PRIVATE ${sources})
target_include_directories(troupe_app PRIVATE ${PROJECT_SOURCE_DIR})
if(NOT WIN32)
  target_link_libraries(troupe_app PRIVATE X11::X11 PkgConfig::TroupeXkb)
  return()
endif()

target_link_libraries(troupe_app PRIVATE psapi shlwapi winmm ws2_32)
target_link_options(troupe_runtime INTERFACE LINKER:--stack,8388608)  # As deep as on Linux, for every thread.

# Its pictures stay uncompressed, so that `troupe export` can paint a game's own over them.
enable_language(RC)
find_program(TROUPE_CONVERT NAMES magick convert REQUIRED)
add_custom_command(OUTPUT program.ico DEPENDS ${PROJECT_SOURCE_DIR}/assets/icon.png VERBATIM
  COMMAND ${TROUPE_CONVERT} ${PROJECT_SOURCE_DIR}/assets/icon.png -type TrueColorAlpha
          -define icon:auto-resize=128,64,48,32,16 program.ico)
add_library(troupe_resources OBJECT windows/program.rc)
set_source_files_properties(windows/program.rc PROPERTIES OBJECT_DEPENDS
  "${CMAKE_CURRENT_BINARY_DIR}/program.ico;${CMAKE_CURRENT_SOURCE_DIR}/windows/program.manifest")
target_include_directories(troupe_resources PRIVATE ${CMAKE_CURRENT_BINARY_DIR} windows)
target_link_libraries(troupe PRIVATE troupe_resources)
