cmake_minimum_required(VERSION 3.24)
project(shatter VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Fractures a mesh and bakes the break into a texture for the GPU")

option(BUILD_TESTING "Build the tests" ON)
option(SHATTER_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
option(CMAKE_UNITY_BUILD "Compile several sources at a time, for a quicker first build" ON)
option(SHATTER_STANDALONE "Build only the program, from the static libraries of cmake/dist" OFF)
set(SHATTER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Modules.cmake)

# In the order that data flows: a module may use only those before it.
set(SHATTER_MODULES base platform image geometry scene interiors sampling read cut repair pattern stress
                    fracture structure clips physics encode simplify emit preview outputs pipeline recipe
                    jobs studio)
foreach(module IN LISTS SHATTER_MODULES)
  add_subdirectory(src/${module})
endforeach()
add_subdirectory(cli)
if(SHATTER_STANDALONE)
  include(cmake/Standalone.cmake)
  return()
endif()
add_subdirectory(src/library)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
