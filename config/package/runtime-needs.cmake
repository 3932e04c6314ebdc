# The libraries that troupe::runtime links. Both the build and the installed package read this.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(TroupeZip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(TroupeFreeType REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(TroupePugiXml REQUIRED IMPORTED_TARGET pugixml)

find_library(TROUPE_CSV_LIBRARY csv REQUIRED)
if(NOT TARGET troupe_needs::csv)
  add_library(troupe_needs::csv UNKNOWN IMPORTED)
  set_target_properties(troupe_needs::csv PROPERTIES IMPORTED_LOCATION ${TROUPE_CSV_LIBRARY})
endif()
# Lua's C build, as the C++ one takes fifty times as long to yield. The static library is the quicker, where there is one.
pkg_check_modules(TroupeLua REQUIRED lua5.4)
find_library(TROUPE_LUA_LIBRARY NAMES liblua5.4.a ${TroupeLua_LIBRARIES} HINTS ${TroupeLua_LIBRARY_DIRS} REQUIRED)
if(NOT TARGET troupe_needs::lua)
  add_library(troupe_needs::lua UNKNOWN IMPORTED)
  set_target_properties(troupe_needs::lua PROPERTIES IMPORTED_LOCATION ${TROUPE_LUA_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES "${TroupeLua_INCLUDE_DIRS}" INTERFACE_LINK_LIBRARIES m)
endif()

# CAF 0.17 ships no CMake or pkg-config file.
find_path(TROUPE_CAF_INCLUDE_DIR caf/config.hpp)
find_library(TROUPE_CAF_LIBRARY caf_core)
set(caf_found "none")
if(TROUPE_CAF_INCLUDE_DIR AND TROUPE_CAF_LIBRARY)
  file(STRINGS ${TROUPE_CAF_INCLUDE_DIR}/caf/config.hpp caf_line REGEX "^#define CAF_VERSION [0-9]+")
  set(caf_found "another version, in ${TROUPE_CAF_INCLUDE_DIR}")
endif()
if(NOT caf_line MATCHES " 17[0-9][0-9]$")
  message(FATAL_ERROR "Troupe needs CAF 0.17 (libcaf-dev on Debian 12), and found ${caf_found}. "
                      "Later versions of CAF have a different API.")
endif()
if(NOT TARGET troupe_needs::caf)
  add_library(troupe_needs::caf UNKNOWN IMPORTED)
  set_target_properties(troupe_needs::caf PROPERTIES IMPORTED_LOCATION ${TROUPE_CAF_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${TROUPE_CAF_INCLUDE_DIR})
endif()
