# The further libraries that troupe::app links. Both the build and the installed package read this.
find_package(SFML 2.5 QUIET COMPONENTS graphics window audio system)
if(NOT SFML_FOUND OR SFML_VERSION VERSION_GREATER_EQUAL 3)
  if(NOT SFML_CONSIDERED_VERSIONS)
    set(SFML_CONSIDERED_VERSIONS "none")
  endif()
  message(FATAL_ERROR "Troupe's window needs SFML 2.5 or 2.6 (libsfml-dev on Debian), and found "
                      "${SFML_CONSIDERED_VERSIONS}. For the runtime alone, configure with -DTROUPE_APP=OFF.")
endif()
find_package(X11 REQUIRED)
pkg_check_modules(TroupeImGui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(TroupeStb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(TroupeENet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(TroupeSodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(TroupeSndFile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(TroupeSDL REQUIRED IMPORTED_TARGET sdl2)
# It asks for -D_REENTRANT, which changes nothing but would rule out the precompiled header.
set_target_properties(PkgConfig::TroupeSDL PROPERTIES INTERFACE_COMPILE_OPTIONS "")
pkg_check_modules(TroupeXkb REQUIRED IMPORTED_TARGET xkbcommon)
