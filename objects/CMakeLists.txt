add_library(troupe_objects STATIC)
troupe_sources(troupe_objects .)
target_include_directories(troupe_objects PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(troupe_objects PUBLIC troupe::runtime fmt::fmt)
