# Functions that put a static library in the build folder, under the names by which the modules look
# for Debian's shared one. That folder is then their CMAKE_PREFIX_PATH.

set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(lib "${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}")
file(MAKE_DIRECTORY "${lib}")

# Headers are those of the installed -dev packages. The compiler for Windows must not see the rest
# of /usr/include, so it gets a folder of links.
if(WIN32)
  set(include "${PROJECT_BINARY_DIR}/include")
  file(MAKE_DIRECTORY "${include}")
  include_directories(SYSTEM "${include}")
else()
  set(include /usr/include)
endif()

function(use_headers)
  foreach(name IN LISTS ARGN)
    if(WIN32)
      file(CREATE_LINK "/usr/include/${name}" "${include}/${name}" SYMBOLIC)
    endif()
  endforeach()
endfunction()

# compile(NAME FOLDER [UNITY] FILES pattern... [EXCEPT regex] [INCLUDE folder...] [DEFINE macro...])
#
# Makes libNAME.a. Patterns and folders are relative to FOLDER, which is one of SOURCES.
function(compile name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "UNITY" "EXCEPT" "FILES;INCLUDE;DEFINE")
  list(TRANSFORM arg_FILES PREPEND "${SOURCES}/${folder}/")
  list(TRANSFORM arg_INCLUDE PREPEND "${SOURCES}/${folder}/")
  file(GLOB files ${arg_FILES})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PRIVATE ${arg_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Makes libNAME.a of a library whose header holds its code when the macros are defined.
function(compile_header name header)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include <${header}>\n")
  add_library(${name} STATIC "${PROJECT_BINARY_DIR}/${name}.cpp")
  target_compile_definitions(${name} PRIVATE ${ARGN})
endfunction()

function(offer_to_pkg_config name flags libraries)
  file(CONFIGURE OUTPUT "${lib}/pkgconfig/${name}.pc" CONTENT
       "Name: ${name}\nDescription:\nVersion: 0\nCflags: -I${include} ${flags}\nLibs: -L${lib} ${libraries}\n")
endfunction()

# offer_to_cmake(PACKAGE TARGET [LINK name...] [INCLUDE folder] [DEFINE macro...])
function(offer_to_cmake package target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "INCLUDE" "LINK;DEFINE")
  list(TRANSFORM arg_LINK REPLACE ".+" "${lib}/lib\\0.a")
  cmake_path(APPEND include ${arg_INCLUDE} OUTPUT_VARIABLE headers)
  file(CONFIGURE OUTPUT "${lib}/cmake/${package}/${package}Config.cmake" CONTENT "
add_library(${target} INTERFACE IMPORTED GLOBAL)
set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES \"${arg_LINK}\"
  INTERFACE_INCLUDE_DIRECTORIES \"${headers}\" INTERFACE_COMPILE_DEFINITIONS \"${arg_DEFINE}\")\n")
endfunction()
