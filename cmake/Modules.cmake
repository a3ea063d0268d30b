# For a unity build, groups a target's sources by folder, since names in anonymous namespaces differ
# only within one. The groups are small enough to keep every core busy.
function(shatter_group_sources target)
  foreach(source IN LISTS ARGN)
    get_filename_component(folder "${source}" DIRECTORY)
    get_filename_component(folder "${folder}" NAME)
    list(APPEND in_${folder} "${source}")
    list(LENGTH in_${folder} count)
    math(EXPR batch "(${count} - 1) / 12")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# shatter_module(NAME [USES module...] [LINK library...])
#
# Makes the library shatter_NAME from every source in this folder and below, of which those in
# posix/ and win32/ are for that system alone. USES names earlier modules.
# LINK names outside libraries, which stay private to this module.
function(shatter_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINK")
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET shatter_${used})
      message(FATAL_ERROR "${name} cannot use ${used}, which does not come before it")
    endif()
  endforeach()
  list(TRANSFORM arg_USES PREPEND shatter_)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix/[^/]*$")
  else()
    list(FILTER sources EXCLUDE REGEX "/win32/[^/]*$")
  endif()
  if(NOT sources)
    add_library(shatter_${name} INTERFACE)
    target_link_libraries(shatter_${name} INTERFACE ${arg_USES})
    return()
  endif()
  add_library(shatter_${name} STATIC ${sources})
  shatter_group_sources(shatter_${name} ${sources})
  target_include_directories(shatter_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(shatter_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINK})
  # GCC would pair up the three doubles of a vector through memory, where each load then stalls.
  # Bullet's vectors of four floats gain by it.
  if(NOT name STREQUAL "physics")
    target_compile_options(shatter_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  endif()
endfunction()

# shatter_embed(TARGET FUNCTION FOLDER PATTERN...)
#
# Compiles the files of FOLDER that match a PATTERN into TARGET, so that the installed program needs
# none of them. Defines `std::string_view shatter::FUNCTION(std::string_view relative_path)`.
function(shatter_embed target function folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFOLDER=${folder}" "-DFILES=${files}"
            "-DOUTPUT=${output}" -P "${script}"
    DEPENDS ${files} "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
