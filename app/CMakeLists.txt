add_library(troupe_app STATIC)
add_library(troupe::app ALIAS troupe_app)
troupe_unit(troupe_app HOT render image fonts audio)
troupe_unit(troupe_app COLD wire sealing sockets match peers)
troupe_unit(troupe_app COLD .)
troupe_sources(troupe_app .)
troupe_precompile(troupe_app)
target_include_directories(troupe_app PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
set(TROUPE_FALLBACK_FONT /usr/share/fonts/opentype/unifont/unifont.otf CACHE FILEPATH "For the letters that other fonts lack")
target_compile_definitions(troupe_app PRIVATE TROUPE_VERSION="${PROJECT_VERSION}" TROUPE_FALLBACK_FONT="${TROUPE_FALLBACK_FONT}")
target_link_libraries(troupe_app PUBLIC troupe::runtime
  PRIVATE troupe_objects fmt::fmt ${troupe_sfml} PkgConfig::TroupeImGui
          PkgConfig::TroupeStb PkgConfig::TroupeENet PkgConfig::TroupeSodium PkgConfig::TroupeSndFile PkgConfig::TroupeSDL
          Threads::Threads $<BUILD_INTERFACE:CLI11::CLI11>)

add_executable(troupe main.cpp)
target_link_libraries(troupe PRIVATE troupe::app)
set_target_properties(troupe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program looks for config/ and assets/ in share/troupe, beside itself or one folder up.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe)
foreach(folder config assets)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/troupe/${folder} SYMBOLIC)
endforeach()

# An exported game carries the licences of what is compiled into the program. Those of shared libraries are found then.
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_BINARY_DIR}/share/troupe/licenses/troupe.txt COPYONLY)
foreach(package liblua5.4-dev libimgui-dev libcli11-dev nlohmann-json3-dev libutfcpp-dev libxxhash-dev fonts-unifont)
  if(EXISTS /usr/share/doc/${package}/copyright AND (NOT WIN32 OR package STREQUAL fonts-unifont))
    configure_file(/usr/share/doc/${package}/copyright ${PROJECT_BINARY_DIR}/share/troupe/licenses/${package}.txt COPYONLY)
  endif()
endforeach()
