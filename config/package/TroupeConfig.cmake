# find_package(Troupe) gives troupe::runtime, and troupe::app too where SFML is installed.
# find_package(Troupe COMPONENTS app) insists on both, and find_package(Troupe COMPONENTS runtime) never looks for SFML.
include(${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/runtime-needs.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/runtime-targets.cmake)

if(NOT Troupe_FIND_COMPONENTS)
  find_package(SFML QUIET COMPONENTS System)
endif()
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/app-targets.cmake
   AND ("app" IN_LIST Troupe_FIND_COMPONENTS OR (NOT Troupe_FIND_COMPONENTS AND SFML_DIR)))
  include(${CMAKE_CURRENT_LIST_DIR}/app-needs.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/app-targets.cmake)
endif()

foreach(component IN LISTS Troupe_FIND_COMPONENTS)
  if(NOT TARGET troupe::${component})
    set(Troupe_FOUND FALSE)
    set(Troupe_NOT_FOUND_MESSAGE "This Troupe has no '${component}'. A whole one has 'runtime' and 'app'.")
  endif()
endforeach()
