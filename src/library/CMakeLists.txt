# libshatter: the functions of include/shatter, with every module inside it.
add_library(shatter_library SHARED bake.cpp verify.cpp)
add_library(shatter::shatter ALIAS shatter_library)
target_link_libraries(shatter_library PRIVATE shatter_jobs)
target_include_directories(shatter_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(shatter_library INTERFACE cxx_std_17)

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(shatter_library PRIVATE "LINKER:--version-script=${exports}")
set_target_properties(shatter_library PROPERTIES
  OUTPUT_NAME shatter
  EXPORT_NAME shatter
  VERSION ${PROJECT_VERSION}
  SOVERSION 0.1  # The interface only grows, so a program linked to any release finds this one.
  LINK_DEPENDS "${exports}")
