file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(shatter_test_support STATIC ${sources})
target_compile_options(shatter_test_support PRIVATE -O1)
target_include_directories(shatter_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(shatter_test_support PUBLIC shatter_geometry)
set_source_files_properties(folders.cpp PROPERTIES
                            COMPILE_DEFINITIONS SHATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
