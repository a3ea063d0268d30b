find_package(GTest REQUIRED)
include(GoogleTest)

# The code under test is optimized; the tests themselves build twice as fast without it.
add_compile_options(-O0)

# shatter_tests(NAME [LINK library...])
#
# Makes the program NAME_tests from the *_test.cpp files in this folder.
function(shatter_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE shatter_test_support GTest::gmock_main ${arg_LINK})
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(support)
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(FILTER folders EXCLUDE REGEX "/support$")
foreach(folder IN LISTS folders)
  add_subdirectory("${folder}")
endforeach()
