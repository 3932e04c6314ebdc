# What `cmake --install` lays down, and the .deb that `cpack` makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Troupe)

# Installs a part's libraries and headers, and what find_package() needs to know of them.
function(troupe_install part)
  set_target_properties(troupe_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS troupe_${part} ${ARGN} EXPORT ${part}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY ${part}/include/troupe TYPE INCLUDE)
  install(EXPORT ${part}-targets NAMESPACE troupe:: DESTINATION ${package_folder})
  install(FILES ${here}/${part}-needs.cmake DESTINATION ${package_folder})
endfunction()

troupe_install(runtime)
write_basic_package_version_file(TroupeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${here}/TroupeConfig.cmake ${PROJECT_BINARY_DIR}/TroupeConfigVersion.cmake DESTINATION ${package_folder})
install(FILES ${here}/bundle.cmake DESTINATION ${package_folder})
install(DIRECTORY assets config DESTINATION share/troupe REGEX "/(assets/source|config/package)$" EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/troupe)
install(FILES README.md LICENSE DESTINATION share/doc/troupe)
install(FILES LICENSE DESTINATION share/doc/troupe RENAME copyright)
if(NOT TROUPE_APP)
  return()
endif()

troupe_install(app troupe_objects)
install(TARGETS troupe DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe/licenses DESTINATION share/troupe)
install(FILES ${here}/troupe.desktop DESTINATION share/applications)
install(FILES assets/icon.png DESTINATION share/icons/hicolor/128x128/apps RENAME troupe.png)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME troupe)
set(CPACK_PACKAGE_CONTACT "The Troupe contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game runtime in which every entity is an actor")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A grid battle game, Lua scripting with live reload, recordings, a stress tool,
and the C++ libraries that they are built on.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-unifont)
# Only a game of your own in C++ needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, pkgconf, libcaf-dev, libfmt-dev, libimgui-dev, liblua5.4-dev, \
libcsv-dev, libenet-dev, libfreetype-dev, libpugixml-dev, libsdl2-dev, libsfml-dev, libsndfile1-dev, libsodium-dev, \
libxkbcommon-dev, libstb-dev, libtomlplusplus-dev, libx11-dev, libzip-dev, zlib1g-dev")
include(CPack)
