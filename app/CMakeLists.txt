add_library(troupe_app STATIC)
add_library(troupe::app ALIAS troupe_app)
troupe_unit(troupe_app HOT render)
troupe_unit(troupe_app COLD display)  # Alone, because of Xlib's macros.
troupe_unit(troupe_app COLD wire sealing sockets match peers)
troupe_unit(troupe_app COLD .)
troupe_sources(troupe_app .)
troupe_precompile(troupe_app)
target_include_directories(troupe_app PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_compile_definitions(troupe_app PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(troupe_app PUBLIC troupe::runtime
  PRIVATE troupe_objects fmt::fmt sfml-graphics sfml-window sfml-audio sfml-system X11::X11 PkgConfig::TroupeImGui
          PkgConfig::TroupeStb PkgConfig::TroupeENet PkgConfig::TroupeSodium Threads::Threads $<BUILD_INTERFACE:CLI11::CLI11>)

add_executable(troupe main.cpp)
target_link_libraries(troupe PRIVATE troupe::app)
set_target_properties(troupe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program looks for config/ and assets/ in share/troupe, beside itself or one folder up.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe)
foreach(folder config assets)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/troupe/${folder} SYMBOLIC)
endforeach()
